#include "core/options/toml.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>
#include <sstream>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/options/effect_list.hpp"
#include "core/options/option_paths.hpp"

namespace rl {

struct TomlValue::Document {
    std::filesystem::path file;
    toml::table root;
    std::set<const toml::node*> read;
    std::map<const toml::node*, std::set<std::string>> knownKeys;
};

TomlValue TomlValue::read(const std::filesystem::path& file) {
    constexpr uintmax_t maxBytes = 64 << 20;
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) throw InputError("{} is a folder, not a file.", file.string());
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw InputError("cannot read {}: {}.", file.string(), std::generic_category().message(errno));
    std::string text;
    for (std::istreambuf_iterator<char> next(stream), end; next != end; ++next) {
        if (text.size() == maxBytes) throw InputError("{} is over the limit of 64 MiB for TOML.", file.string());
        text += *next;
    }
    return parse(text, file);
}

TomlValue TomlValue::parse(std::string_view text, const std::filesystem::path& file) {
    auto document = std::make_shared<Document>();
    document->file = file;
    try {
        document->root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        const auto at = error.source().begin;
        throw InputError("{}:{}:{}: {}. The file must be TOML, saved as UTF-8.", file.string(), at.line, at.column,
                         error.description());
    }
    const toml::node* root = &document->root;
    return {std::move(document), root, "the file"};
}

std::string TomlValue::where() const {
    const auto at = node_->source().begin;
    return fmt::format("{}:{}:{}", document_->file.string(), at.line, at.column);
}

void TomlValue::fail(std::string_view message) const { throw InputError("{}: {}", where(), message); }

void TomlValue::expected(std::string_view what) const {
    std::ostringstream given;
    if (isTable()) {
        given << "a table";
    } else {
        given << toml::node_view(node_);
    }
    fail(fmt::format("{} must be {}, not {:.80}.", key_, what, given.str()));
}

bool TomlValue::isBoolean() const { return node_->is_boolean(); }
bool TomlValue::isNumber() const { return node_->is_number(); }
bool TomlValue::isText() const { return node_->is_string(); }
bool TomlValue::isList() const { return node_->is_array(); }
bool TomlValue::isTable() const { return node_->is_table(); }
bool TomlValue::wasRead() const { return document_->read.contains(node_); }

bool TomlValue::boolean() const {
    if (!isBoolean()) expected("true or false");
    return node_->as_boolean()->get();
}

int TomlValue::integer(int min, int max) const {
    const double value = isNumber() ? node_->value_or(std::nan("")) : std::nan("");
    if (value != std::floor(value) || value < min || value > max) {
        expected(fmt::format("a whole number from {} to {}", min, max));
    }
    return static_cast<int>(value);
}

float TomlValue::number(float min, float max) const {
    const auto value = static_cast<float>(isNumber() ? node_->value_or(std::nan("")) : std::nan(""));
    if (std::isfinite(value) && value >= min && value <= max) return value;
    if (std::isfinite(max)) expected(fmt::format("a number from {} to {}", min, max));
    expected(std::isfinite(min) ? fmt::format("a number of at least {}", min) : "a finite number");
}

std::string TomlValue::text() const {
    if (isText()) return node_->as_string()->get();
    if (isBoolean()) return fmt::format("{}", boolean());
    if (node_->is_integer()) return fmt::format("{}", node_->as_integer()->get());
    if (isNumber()) return fmt::format("{}", node_->as_floating_point()->get());
    expected("a single value");
}

std::filesystem::path TomlValue::path() const {
    if (!isText() || text().empty()) expected("a path in quotes");
    return document_->file.parent_path() / text();
}

size_t TomlValue::choice(const std::vector<std::string_view>& choices) const {
    return choose(fmt::format("{}: {}", where(), key_), text(), choices);
}

std::vector<TomlValue> TomlValue::list() const {
    if (!isList()) return {*this};
    std::vector<TomlValue> items;
    for (const toml::node& item : *node_->as_array()) items.push_back({document_, &item, key_});
    return items;
}

std::vector<TomlValue> TomlValue::numbers(size_t count) const {
    if (!isList() || node_->as_array()->size() != count) expected(fmt::format("a list of {} numbers", count));
    return list();
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
    if (!isTable()) expected("a table");
    document_->knownKeys[node_].emplace(key);
    const toml::node* member = node_->as_table()->get(key);
    if (member == nullptr) return std::nullopt;
    document_->read.insert(member);
    return TomlValue(document_, member, std::string(key));
}

TomlValue TomlValue::at(std::string_view key) const {
    if (auto member = find(key)) return *member;
    for (const auto& [name, member] : members()) {
        const std::string hint = suggestion(name, {&key, 1});
        if (!member.wasRead() && !hint.empty()) member.fail(fmt::format("unknown key '{}'.{}", name, hint));
    }
    fail(fmt::format("{} needs the key '{}'.", key_, key));
}

std::vector<TomlValue> TomlValue::list(std::string_view key) const {
    const auto member = find(key);
    return member ? member->list() : std::vector<TomlValue>{};
}

std::vector<std::pair<std::string, TomlValue>> TomlValue::members() const {
    if (!isTable()) expected("a table");
    std::vector<std::pair<std::string, TomlValue>> all;
    for (const auto& [key, member] : *node_->as_table()) {
        all.emplace_back(key.str(), TomlValue(document_, &member, std::string(key.str())));
    }
    std::ranges::sort(all, std::less(), [](const auto& entry) { return entry.second.node_->source().begin; });
    return all;
}

std::vector<std::pair<std::string, TomlValue>> TomlValue::entries() const {
    auto unread = members();
    std::erase_if(unread, [](const auto& entry) { return entry.second.wasRead(); });
    for (const auto& entry : unread) document_->read.insert(entry.second.node_);
    return unread;
}

Override TomlValue::option(std::string_view key) const {
    const Option* declared = findOption(key);
    const auto is = [&](Option::Type type) { return declared != nullptr && declared->type == type; };
    Override entry{std::string(declared != nullptr ? declared->key : key), {}, where()};
    const auto besideFile = [&](const auto& file) { return document_->file.parent_path() / file; };
    if (is(Option::Type::path) && !text().empty()) {
        entry.value = path().string();
    } else if (entry.key == postChainKey) {
        entry.value = withPaths(postChainKey, effectListText(*this), besideFile);
    } else if (isList() && (declared == nullptr || is(Option::Type::size) || is(Option::Type::text))) {
        for (const TomlValue& item : list()) {
            if (!entry.value.empty()) entry.value += is(Option::Type::size) ? 'x' : ',';
            entry.value += item.text();
        }
    } else {
        entry.value = entry.key == "method" ? withPaths(entry.key, text(), besideFile) : text();
    }
    Settings().apply({entry});
    return entry;
}

void TomlValue::addOptions(const std::string& prefix, Overrides& overrides) const {
    for (const auto& [key, member] : entries()) {
        if (member.isTable()) {
            member.addOptions(prefix + key + ".", overrides);
        } else {
            overrides.push_back(member.option(prefix + key));
        }
    }
}

Overrides TomlValue::options() const {
    Overrides overrides;
    addOptions("", overrides);
    return overrides;
}

void TomlValue::rejectUnread() const {
    if (isList()) {
        for (const TomlValue& item : list()) item.rejectUnread();
    }
    if (!isTable()) return;
    for (const auto& [key, member] : members()) {
        if (!member.wasRead()) {
            const auto& asked = document_->knownKeys[node_];
            const std::vector<std::string_view> known(asked.begin(), asked.end());
            member.fail(fmt::format("unknown key '{}'.{}{}", key, suggestion(key, known),
                                    known.empty() ? "" : fmt::format(" A key here is {}.", alternatives(known))));
        }
        member.rejectUnread();
    }
}

}  // namespace rl
