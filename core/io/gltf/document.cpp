#include "core/io/gltf/document.hpp"

#include <cstring>

#include "core/base/base64.hpp"
#include "core/io/files.hpp"
#include "core/io/gltf/compression.hpp"
#include "core/io/model/file_search.hpp"

namespace rl::gltf {
namespace {

float toFloat(const Json& value, const char* key) {
    if (!value.is_number() || std::abs(value.get<double>()) > std::numeric_limits<float>::max()) {
        throw InputError("'{}' must be a finite number", key);
    }
    return value.get<float>();
}

/// Takes one chunk of a binary container off the front.
std::string_view takeChunk(std::string_view& rest) {
    constexpr size_t headerSize = 8;
    uint32_t length = 0;
    if (rest.size() >= headerSize) std::memcpy(&length, rest.data(), sizeof length);
    if (rest.size() < headerSize + length) throw InputError("the file is cut short");
    const std::string_view chunk = rest.substr(headerSize, length);
    rest.remove_prefix(headerSize + length);
    return chunk;
}

}  // namespace

const Json& member(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

const Json& extension(const Json& object, const char* name) { return member(member(object, "extensions"), name); }

size_t whole(const Json& value, std::string_view name) {
    constexpr double largest = 1e12;  // Sums and small multiples of these cannot overflow.
    const double amount = value.is_number() ? value.get<double>() : -1;
    if (amount < 0 || amount > largest || amount != std::floor(amount)) {
        throw InputError("'{}' {}", name, value.is_null() ? "is missing" : "must be a whole number from 0");
    }
    return static_cast<size_t>(amount);
}

size_t whole(const Json& object, const char* key, std::optional<size_t> fallback) {
    const Json& value = member(object, key);
    return value.is_null() && fallback ? *fallback : whole(value, key);
}

float number(const Json& object, const char* key, float fallback) {
    const Json& value = member(object, key);
    return value.is_null() ? fallback : toFloat(value, key);
}

std::string text(const Json& object, const char* key, const std::string& fallback) {
    const Json& value = member(object, key);
    if (!value.is_null() && !value.is_string()) throw InputError("'{}' must be text", key);
    return value.is_null() ? fallback : value.get<std::string>();
}

std::vector<float> numbers(const Json& object, const char* key) {
    std::vector<float> values;
    for (const Json& value : member(object, key)) values.push_back(toFloat(value, key));
    return values;
}

const Json& element(const Json& list, size_t index, std::string_view kind) {
    if (!list.is_array() || index >= list.size() || !list[index].is_object()) {
        throw InputError("it refers to {}[{}], which it does not have", kind, index);
    }
    return list[index];
}

Document::Document(std::string bytes, std::filesystem::path folder, LoadRecord& record)
    : folder_(std::move(folder)), record_(record) {
    std::string_view json = storage_.emplace_back(std::move(bytes));
    if (json.starts_with(std::string_view("glTF\1\0\0\0", 8))) {
        root_["asset"]["version"] = "1.0";
        return;
    }
    if (json.starts_with("glTF")) {
        std::string_view rest = json.substr(std::min<size_t>(12, json.size()));
        json = takeChunk(rest);
        if (rest.size() >= 8) binaryChunk_ = std::as_bytes(std::span<const char>(takeChunk(rest)));
    }
    try {
        root_ = Json::parse(json);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();  // It starts with "[json.exception.NAME] ".
        throw InputError("it is not glTF: {}", message.substr(message.find(' ') + 1, 300));
    }
}

Bytes Document::keep(std::string bytes) { return std::as_bytes(std::span(storage_.emplace_back(std::move(bytes)))); }

std::optional<Bytes> Document::dataUri(std::string_view uri) {
    if (!uri.starts_with("data:")) return std::nullopt;
    const std::string_view header = uri.substr(0, uri.find(','));
    std::optional<std::string> data = percentDecoded(uri.substr(std::min(header.size() + 1, uri.size())));
    if (header.ends_with(";base64")) data = decodeBase64(*data);
    if (!data) throw InputError("a data URI is not valid base64");
    return keep(std::move(*data));
}

Bytes Document::buffer(size_t index) {
    if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second;
    const std::string uri = text(item("buffers", index), "uri");
    if (uri.empty() && (index != 0 || !binaryChunk_)) throw InputError("buffers[{}] has no data", index);
    if (uri.empty()) return *binaryChunk_;
    if (const auto bytes = dataUri(uri)) return buffers_[index] = *bytes;
    const auto file = record_.findFile(folder_, uri);
    if (!file) throw InputError("its buffer '{}' was not found", uri);
    record_.addInput(*file);
    return buffers_[index] = keep(readFile(*file));
}

Bytes Document::slice(const Json& view) {
    const size_t index = whole(view, "buffer", {});
    const Bytes bytes = buffer(index);
    const size_t offset = whole(view, "byteOffset", 0);
    const size_t length = whole(view, "byteLength", {});
    if (offset + length > bytes.size()) {
        throw InputError("buffers[{}] is cut short: it has {} bytes, and needs {}", index, bytes.size(),
                         offset + length);
    }
    return bytes.subspan(offset, length);
}

Bytes Document::view(size_t index) {
    if (const auto known = views_.find(index); known != views_.end()) return known->second;
    const Json& view = item("bufferViews", index);
    const Json& meshopt = extension(view, "EXT_meshopt_compression");
    return views_[index] = meshopt.is_null() ? slice(view) : keep(decodeMeshopt(meshopt, slice(meshopt)));
}

}  // namespace rl::gltf
