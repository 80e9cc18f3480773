#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/options/settings.hpp"

namespace toml {
inline namespace v3 {
class node;  // NOLINT(readability-identifier-naming): the name is toml++'s.
}  // namespace v3
}  // namespace toml

namespace rl {

/// A value in a TOML document, which knows where it stands and whether it has been read. Copies are cheap and keep
/// the document alive. Every getter throws InputError, with file, line and column, for another type or range.
///
///     const auto file = TomlValue::read(path);
///     for (const TomlValue& light : file.list("light")) {
///         const vec3 position = light.at("position").vector<3>();
///         if (const auto range = light.find("range")) use(range->number(0, 1e9F));
///     }
///     file.rejectUnread();
class TomlValue {
public:
    static TomlValue read(const std::filesystem::path& file);
    /// `file` names the text in messages, and relative paths are taken from its folder.
    static TomlValue parse(std::string_view text, const std::filesystem::path& file);

    /// "scene.toml:3:9"
    [[nodiscard]] std::string where() const;
    /// Throws InputError with the position before the message.
    [[noreturn]] void fail(std::string_view message) const;

    [[nodiscard]] bool isBoolean() const;
    [[nodiscard]] bool isNumber() const;
    [[nodiscard]] bool isText() const;
    [[nodiscard]] bool isList() const;
    [[nodiscard]] bool isTable() const;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] int integer(int min, int max) const;
    /// Always finite.
    [[nodiscard]] float number(float min = -infinity, float max = infinity) const;
    /// A number or a boolean is spelled out, so that `camera = 1` reads as "1".
    [[nodiscard]] std::string text() const;
    /// A relative path is taken from the document's folder.
    [[nodiscard]] std::filesystem::path path() const;
    /// The index of the text among the choices, in any letter case.
    [[nodiscard]] size_t choice(const std::vector<std::string_view>& choices) const;
    /// An array's items. Any other value is a list of one, so `[light]` reads like `[[light]]`.
    [[nodiscard]] std::vector<TomlValue> list() const;

    template <int N>
    [[nodiscard]] glm::vec<N, float> vector(float min = -infinity, float max = infinity) const {
        glm::vec<N, float> result{};
        int axis = 0;
        for (const TomlValue& item : numbers(N)) result[axis++] = item.number(min, max);
        return result;
    }

    /// A table's members. Asking for a key makes it a known one, for suggestions.
    [[nodiscard]] std::optional<TomlValue> find(std::string_view key) const;
    [[nodiscard]] TomlValue at(std::string_view key) const;
    /// Empty if the key is absent.
    [[nodiscard]] std::vector<TomlValue> list(std::string_view key) const;
    /// The members not yet read, in the file's order. They then count as read.
    [[nodiscard]] std::vector<std::pair<std::string, TomlValue>> entries() const;

    /// The members not yet read, as checked options: `[ssr] steps = 8` gives "ssr.steps".
    [[nodiscard]] Overrides options() const;
    /// This value as the checked option `key`.
    [[nodiscard]] Override option(std::string_view key) const;

    /// Throws for the first key, at any depth below this value, that nobody has read.
    void rejectUnread() const;

private:
    struct Document;

    TomlValue(std::shared_ptr<Document> document, const toml::v3::node* node, std::string key)
        : document_(std::move(document)), node_(node), key_(std::move(key)) {}
    [[noreturn]] void expected(std::string_view what) const;
    [[nodiscard]] std::vector<TomlValue> numbers(size_t count) const;
    [[nodiscard]] std::vector<std::pair<std::string, TomlValue>> members() const;
    [[nodiscard]] bool wasRead() const;
    void addOptions(const std::string& prefix, Overrides& overrides) const;

    std::shared_ptr<Document> document_;
    const toml::v3::node* node_;
    std::string key_;
};

}  // namespace rl
