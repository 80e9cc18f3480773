#pragma once

#include <deque>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>

#include "core/base/error.hpp"
#include "core/base/math.hpp"
#include "core/io/load_record.hpp"

namespace rl::gltf {

using Json = nlohmann::json;
using Bytes = std::span<const std::byte>;

/// Returns the member, or null if it is absent. Iterating over null gives no items.
const Json& member(const Json& object, const char* key);
const Json& extension(const Json& object, const char* name);

/// These throw InputError for a value of another kind, or a missing one that has no fallback.
size_t whole(const Json& value, std::string_view name);
size_t whole(const Json& object, const char* key, std::optional<size_t> fallback);
float number(const Json& object, const char* key, float fallback);
std::string text(const Json& object, const char* key, const std::string& fallback = {});
/// Empty if absent.
std::vector<float> numbers(const Json& object, const char* key);

template <int N>
glm::vec<N, float> vector(const Json& object, const char* key, glm::vec<N, float> fallback) {
    const std::vector<float> values = numbers(object, key);
    if (!values.empty() && values.size() != N) throw InputError("'{}' must have {} numbers", key, N);
    std::copy(values.begin(), values.end(), &fallback[0]);
    return fallback;
}

/// `list[index]`, checked. `kind` names the list in the message.
const Json& element(const Json& list, size_t index, std::string_view kind);

/// A glTF file's JSON and its buffers. Every reference into a buffer is checked.
class Document {
public:
    /// Takes JSON text or a binary container.
    Document(std::string bytes, std::filesystem::path folder, LoadRecord& record);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const Json& root() const { return root_; }
    [[nodiscard]] Json& editableRoot() { return root_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// An element of a top-level list, such as "nodes".
    [[nodiscard]] const Json& item(const char* list, size_t index) const {
        return element(member(root_, list), index, list);
    }

    /// A buffer view's bytes, decompressed. They last as long as the document.
    Bytes view(size_t index);
    /// Nothing if it is not a data URI.
    std::optional<Bytes> dataUri(std::string_view uri);

private:
    Bytes keep(std::string bytes);
    Bytes buffer(size_t index);
    Bytes slice(const Json& view);

    std::filesystem::path folder_;
    LoadRecord& record_;
    Json root_;
    std::deque<std::string> storage_;
    std::optional<Bytes> binaryChunk_;
    std::map<size_t, Bytes> buffers_;
    std::map<size_t, Bytes> views_;
};

}  // namespace rl::gltf
