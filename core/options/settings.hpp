#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/math.hpp"

namespace rl {

/// The one declaration of an option. TOML, --set, help, the options page, reports and shaders all read it.
struct Option {
    enum class Type { boolean, integer, number, length, choice, size, text, path };

    std::string_view key;  ///< "ssr.max_distance"
    Type type;
    std::string_view fallback;  ///< The default, as a user would type it.
    std::string_view help;
    double min = 0;
    double max = 0;
    std::string_view unit;
    std::vector<std::string_view> choices;

    /// If there is a key, this option is read only where that one has one of the values.
    std::string_view neededKey;
    std::vector<std::string_view> neededValues;

    [[nodiscard]] Option needs(std::string_view otherKey, std::vector<std::string_view> values) && {
        neededKey = otherKey;
        neededValues = std::move(values);
        return std::move(*this);
    }
};

std::span<const Option> optionTable();

/// Null if there is no such option. Letter case does not count, and a dash may stand for an underscore.
const Option* findOption(std::string_view key);

/// "a whole number from 1 to 32 pixels", "off, depth or shaded"
std::string allowedValues(const Option& option);

/// One value that a user gave, and where: "scene.toml:3:1" or "--set".
struct Override {
    std::string key;
    std::string value;
    std::string source;
};

/// Later entries win.
using Overrides = std::vector<Override>;

/// Reads "key=value". Throws InputError if there is no equals sign.
Override parseOverride(std::string_view assignment, std::string_view source);

/// The value of a length option: "0.5" is in scene units, and "0.5m" in metres.
struct Length {
    double amount = 0;
    bool inMetres = false;

    bool operator==(const Length&) const = default;
};

/// A valid value for every option. Reading an undeclared key, type or choice is a bug, and throws std::logic_error.
class Settings {
public:
    Settings();

    /// Throws InputError, prefixed with `source` ("scene.toml:3:1"), for an unknown key or a bad value.
    Settings& set(std::string_view key, std::string_view value, std::string_view source = {});
    /// Lowers a number option to `most`, if it is higher.
    Settings& limit(std::string_view key, float most);
    Settings& apply(const Overrides& overrides);

    [[nodiscard]] bool boolean(std::string_view key) const;
    [[nodiscard]] int integer(std::string_view key) const;
    /// One that is "auto" reads as 0, until something sets it.
    [[nodiscard]] float number(std::string_view key) const;
    /// In scene units. A length in metres must first be converted by `withMetresAs`.
    [[nodiscard]] float length(std::string_view key) const;
    [[nodiscard]] ivec2 size(std::string_view key) const;
    [[nodiscard]] bool is(std::string_view key, std::string_view choice) const;
    /// Any option's value, in the form that `set` takes.
    [[nodiscard]] std::string text(std::string_view key) const;
    /// The text of each option that is not at its default, by key.
    [[nodiscard]] std::map<std::string, std::string> changed() const;

    [[nodiscard]] bool hasMetres() const;
    /// The same with each length in metres converted to scene units.
    [[nodiscard]] Settings withMetresAs(double sceneUnits) const;

    bool operator==(const Settings&) const = default;

private:
    using Value = std::variant<bool, int, double, Length, ivec2, std::string>;
    static std::optional<Value> parse(const Option& option, std::string_view text);
    [[nodiscard]] const Value& value(std::string_view key) const;
    template <class T>
    [[nodiscard]] const T& get(std::string_view key) const;

    std::map<std::string_view, Value> values_;
};

}  // namespace rl
