#pragma once

#include <functional>
#include <memory>

#include "core/io/schema/vocabulary.hpp"
#include "core/options/toml.hpp"

/// Declares the keys of a TOML table. The reader and the JSON Schema both come from the one declaration:
///
///     const Fields<Light> fields{{"shadow", boolean(), &Light::castsShadow, "Whether it casts shadows."}};
///     readFields(fields, table, light);
namespace rl::scene_file {

inline constexpr double largestLength = 1e9;
inline constexpr double smallestLength = 1e-9;

/// A schema is built only when it is asked for, since building them all would take longer than reading a scene file.
using LazySchema = std::function<schema::Json()>;

/// The values that a key accepts. `read` throws InputError, with the file, line and column, for any other.
template <class T>
struct ValueType {
    LazySchema schema;
    std::function<T(const TomlValue&)> read;
    bool isRequired = false;
};

/// A value with its place in the file, for a mistake that only shows beside other values.
template <class T>
struct Located {
    T value;
    TomlValue source;
};

/// One key of a table that is read into a `Target`.
template <class Target>
struct Field {
    using Condition = std::function<bool(const Target&)>;

    Field() = default;

    /// `destination` is a member of the target, or a function of the target and the value. If there is a `condition`,
    /// the key is known only where the earlier fields made it true.
    template <class T, class Destination>
    Field(std::string_view key, ValueType<T> type, Destination destination, std::string_view description = {},
          Condition condition = {})
        : name(key),
          help(description),
          schema(std::move(type.schema)),
          isRequired(type.isRequired),
          applies(std::move(condition)),
          store([read = std::move(type.read), destination = std::move(destination)](const TomlValue& value,
                                                                                    Target& target) {
              if constexpr (std::is_member_object_pointer_v<Destination>) {
                  target.*destination = read(value);
              } else {
                  destination(target, read(value));
              }
          }) {}

    std::string name;
    std::string help;
    LazySchema schema;
    bool isRequired = false;
    Condition applies;
    std::function<void(const TomlValue&, Target&)> store;
};

template <class Target>
using Fields = std::vector<Field<Target>>;

/// Stores the keys that the table gives, in the order of the fields. The rest of the target keeps its values.
template <class Target>
void readFields(const Fields<Target>& fields, const TomlValue& table, Target& target) {
    for (const Field<Target>& field : fields) {
        if (field.applies && !field.applies(target)) continue;
        const auto value = field.isRequired ? table.at(field.name) : table.find(field.name);
        if (value) field.store(*value, target);
    }
}

template <class Target>
schema::Json schemaOf(const Fields<Target>& fields) {
    schema::Keys keys;
    schema::Words requiredKeys;
    for (const Field<Target>& field : fields) {
        keys.push_back({field.name, field.schema(), field.help});
        if (field.isRequired) requiredKeys.push_back(field.name);
    }
    return schema::table(keys, requiredKeys);
}

/// Adds the fields of one member of the target, whose keys stand in the same TOML table.
template <class Target, class Member>
Fields<Target> including(Fields<Target> fields, Member Target::* member, const Fields<Member>& memberFields) {
    for (const Field<Member>& inner : memberFields) {
        Field<Target>& field = fields.emplace_back();
        field.name = inner.name;
        field.help = inner.help;
        field.schema = inner.schema;
        field.isRequired = inner.isRequired;
        field.store = [=, store = inner.store](const TomlValue& value, Target& target) {
            store(value, target.*member);
        };
        if (!inner.applies) continue;
        field.applies = [=, applies = inner.applies](const Target& target) { return applies(target.*member); };
    }
    return fields;
}

ValueType<bool> boolean();
ValueType<int> integer(int min, int max);
ValueType<float> number(double min, double max);
/// From 0 to 1.
ValueType<float> fraction();
/// A positive length, in scene units.
ValueType<float> extent();
/// The range is in degrees, as the file is. The value is in radians.
ValueType<float> angle(double min, double max);
ValueType<std::string> text();
/// A path from the document's folder.
ValueType<std::filesystem::path> path();
/// [x, y, z], in scene units.
ValueType<vec3> point();
/// Two numbers, or one for both.
ValueType<vec2> oneOrTwo(double min, double max);
/// Three numbers, or one for all three.
ValueType<vec3> oneOrThree(double min, double max);
/// Linear [r, g, b], one number for grey, or sRGB as "#rrggbb". The value is linear.
ValueType<vec3> color(double max);
/// A value of the option of that name, spelled as `Settings` holds it.
ValueType<std::string> option(std::string_view key);
/// A value that is read later, when what it refers to is known.
ValueType<TomlValue> deferred(LazySchema rules);

/// The words are in the order of the enumeration.
template <class Enum>
ValueType<Enum> choice(const schema::Words& words) {
    return {[=] { return schema::choice(words); },
            [=](const TomlValue& value) { return static_cast<Enum>(value.choice(words)); }};
}

template <class T>
ValueType<T> required(ValueType<T> type) {
    type.isRequired = true;
    return type;
}

template <class T>
ValueType<Located<T>> located(const ValueType<T>& type) {
    return {type.schema, [read = type.read](const TomlValue& value) { return Located<T>{read(value), value}; }};
}

/// `check` may refuse the value, by calling `fail` on its source.
template <class T, class Check>
ValueType<T> checked(const ValueType<T>& type, Check check) {
    return {type.schema, [read = type.read, check](const TomlValue& source) {
                T value = read(source);
                check(value, source);
                return value;
            }};
}

template <class Target>
ValueType<Target> table(Fields<Target> declared) {
    const auto fields = std::make_shared<const Fields<Target>>(std::move(declared));
    return {[fields] { return schemaOf(*fields); },
            [fields](const TomlValue& value) {
                Target target{};
                readFields(*fields, value, target);
                return target;
            }};
}

/// A list, or a single item that stands for a list of one.
template <class T>
ValueType<std::vector<T>> listOf(const ValueType<T>& item) {
    return {[one = item.schema] { return schema::oneOrList(one()); },
            [read = item.read](const TomlValue& value) {
                std::vector<T> items;
                for (const TomlValue& entry : value.list()) items.push_back(read(entry));
                return items;
            }};
}

}  // namespace rl::scene_file
