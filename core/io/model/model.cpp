#include "core/io/model/model.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/gltf/gltf.hpp"
#include "core/io/model/assimp_model.hpp"

namespace rl {
namespace {

const mat3 zUpToYUp{1, 0, 0, 0, 0, -1, 0, 1, 0};

Model readModel(const std::filesystem::path& file, std::string_view start, const std::string& variant,
                LoadRecord& record) {
    const std::string extension = extensionOf(file);
    if (start.starts_with("version https://git-lfs")) throw InputError("it is a Git LFS pointer; run 'git lfs pull'");
    // glTF is also recognised by its content, or assimp would read a renamed file without the repairs.
    if (extension == ".gltf" || extension == ".glb" || start.starts_with("glTF") || start.starts_with('{')) {
        if (auto model = gltf::read(readFile(file), file.parent_path(), record, variant)) return std::move(*model);
    }
    Model model = readWithAssimp(file, record);
    const bool signedByBlender = start.contains("Blender");
    if (model.format == "STL" || (model.format == "PLY" && signedByBlender)) model.toYUp = zUpToYUp;
    return model;
}

/// Clips are either takes of one rig, or the separate motions of several objects. Only the latter play together.
void playCompatibleClips(Model& model, LoadRecord& record) {
    std::set<size_t> driven;
    for (Clip& clip : model.clips) {
        if (std::ranges::any_of(clip.channels, [&](const Channel& channel) { return driven.contains(channel.node); })) {
            record.note(
                "animations that move the same nodes as an earlier one are not played; the option "
                "'animation' chooses one");
            continue;
        }
        for (Channel& channel : clip.channels) {
            driven.insert(channel.node);
            model.graph.channels.push_back(std::move(channel));
        }
    }
}

std::vector<std::string> clipNames(const Model& model) {
    std::vector<std::string> names;
    names.reserve(model.clips.size());
    for (const Clip& clip : model.clips) names.push_back(clip.name);
    return names;
}

void playClips(Model& model, const std::string& wanted, LoadRecord& record) {
    if (wanted.empty()) return playCompatibleClips(model, record);
    if (lowercase(wanted) == "none") return;
    model.graph.channels = std::move(model.clips[findByNameOrNumber("animation", wanted, clipNames(model))].channels);
}

std::string describe(const std::filesystem::path& file, const Model& model) {
    std::string text = fmt::format("{}: {}, ", file.filename().string(), model.format);
    if (!model.metresPerUnit) {
        text += "no units";
    } else {
        text += *model.metresPerUnit == 1 ? "in metres" : fmt::format("units of {:g} m", *model.metresPerUnit);
    }
    if (model.toYUp != mat3(1)) text += ", turned to +Y up";
    if (!model.clips.empty()) text += fmt::format(", animations '{}'", fmt::join(clipNames(model), "', '"));
    if (!model.variants.empty()) text += fmt::format(", variants '{}'", fmt::join(model.variants, "', '"));
    return text;
}

}  // namespace

SceneGraph importModel(const std::filesystem::path& file, const ModelOptions& options, LoadRecord& record) {
    const std::string start = readStart(file, 128);
    record.addInput(file);
    try {
        Model model = readModel(file, start, options.variant, record);
        if (model.graph.parts.empty()) throw InputError("it has no triangles");
        if (!options.variant.empty() && !options.variantsOptional)
            findByNameOrNumber("variant", options.variant, model.variants);
        if (!model.clips.empty() || !options.clipsOptional) playClips(model, options.animation, record);
        if (options.upAxis != "auto") model.toYUp = options.upAxis == "z" ? zUpToYUp : mat3(1);
        record.sources.push_back(describe(file, model));

        const float scale = model.metresPerUnit.value_or(1);
        SceneGraph graph;
        graph.attach(std::move(model.graph), graph.add({.parent = 0, .matrix = mat4(model.toYUp * scale)}), scale);
        return graph;
    } catch (const InputError& error) {
        const bool blend = extensionOf(file) == ".blend" || start.starts_with("BLENDER");
        throw InputError(
            "{}: {}{}", file.string(), error.what(),
            blend ? "\n  Only some old .blend files can be read. In Blender, use File > Export > glTF 2.0" : "");
    } catch (const std::bad_alloc&) {
        throw InputError("{}: it needs more memory than there is", file.string());
    }
}

size_t findByNameOrNumber(std::string_view kind, const std::string& wanted, const std::vector<std::string>& names) {
    auto found = std::ranges::find(names, wanted);
    if (found == names.end()) found = std::ranges::find(names, lowercase(wanted), lowercase);
    if (found != names.end()) return static_cast<size_t>(found - names.begin());
    std::vector<std::string> listed;
    for (size_t index = 0; index < names.size(); ++index) {
        if (wanted == std::to_string(index)) return index;
        listed.push_back(fmt::format("{} '{}'", index, names[index]));
    }
    if (names.empty()) throw InputError("there is no {} '{}', nor any other", kind, wanted);
    throw InputError("there is no {} '{}'; the choices are {}.{}", kind, wanted, fmt::join(listed, ", "),
                     suggestion(wanted, std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace rl
