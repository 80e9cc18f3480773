#include "core/io/model/assimp_model.hpp"

#include <assimp/commonMetaData.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "core/base/text.hpp"
#include "core/io/files.hpp"
#include "core/io/model/area_light.hpp"
#include "core/io/model/assimp_file.hpp"
#include "core/io/model/assimp_graph.hpp"
#include "core/io/model/assimp_materials.hpp"
#include "core/io/model/assimp_types.hpp"
#include "core/io/model/assimp_versions.hpp"
#include "core/io/model/obj_repair.hpp"
#include "core/io/model/text_repair.hpp"

namespace rl {
namespace {

/// A short name for the formats that need their own rules; else the name of assimp's importer.
std::string formatOf(const aiScene& scene) {
    aiString importer;
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(AI_METADATA_SOURCE_FORMAT, importer);
    const std::string name = fromAssimp(importer);
    for (const auto& [word, format] : {std::pair{"FBX", "FBX"},
                                       {"Collada", "Collada"},
                                       {"Wavefront", "OBJ"},
                                       {"Stereolithography", "STL"},
                                       {"PLY", "PLY"}}) {
        if (name.contains(word)) return format;
    }
    return name.substr(0, name.rfind(" Importer"));
}

/// Blender's exporters have their own conventions, and sign their files.
bool isFromBlender(const aiScene& scene) {
    aiString generator;
    return scene.mMetaData != nullptr && scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator) &&
           fromAssimp(generator).starts_with("Blender");
}

/// An FBX file's units and axes are metadata.
void readFbxFrame(const aiMetadata& metadata, Model& model) {
    float centimetres = 1;
    metadata.Get("UnitScaleFactor", centimetres);
    model.metresPerUnit = (centimetres > 0 ? centimetres : 1) / 100;
    mat3 turn(0);
    int row = 0;
    for (const std::string axisName : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int32_t axis = row;
        int32_t sign = 1;
        metadata.Get(axisName, axis);
        metadata.Get(axisName + "Sign", sign);
        turn[std::clamp(axis, 0, 2)][row++] = sign < 0 ? -1 : 1;
    }
    if (determinant(turn) != 0) model.toYUp = turn;
}

Camera convertCamera(const aiCamera& source, LoadRecord& record) {
    Camera camera{.name = fromAssimp(source.mName)};
    const vec3 position = fromAssimp(source.mPosition);
    camera.transform = inverse(lookAt(position, position + fromAssimp(source.mLookAt), fromAssimp(source.mUp)));
    // A full angle, whatever assimp's header says. It may be 1 degree where an FBX file has none.
    if (const float angle = source.mHorizontalFOV; angle > glm::radians(1.01F) && angle < pi) {
        const float aspect = source.mAspect > 0 ? source.mAspect : 16.0F / 9;
        camera.yfov = 2 * std::atan(std::tan(angle / 2) / aspect);
    } else {
        record.note("camera '{}' has no usable field of view, and takes the default", camera.name);
    }
    return camera;
}

/// Notes the Collada cameras that assimp misreads without any warning.
void noteColladaCameras(const std::filesystem::path& file, LoadRecord& record) {
    const std::string text = readFile(file);
    if (text.contains("<orthographic")) {
        record.note("Collada's orthographic cameras are not supported, and are drawn in perspective");
    }
    if (text.contains("<xfov") && text.contains("<yfov")) {
        record.note("a Collada camera that gives both xfov and yfov has an approximate field of view");
    }
}

std::optional<Light> convertLight(const aiLight& source, const std::string& format) {
    Light light{.name = fromAssimp(source.mName),
                .intensity = max(fromAssimp(source.mColorDiffuse), 0.0F),
                .position = fromAssimp(source.mPosition),
                .direction = normalizeOr(fromAssimp(source.mDirection), {0, 0, -1})};
    if (source.mType == aiLightSource_DIRECTIONAL) {
        light.type = LightType::directional;
    } else if (source.mType == aiLightSource_SPOT) {
        // assimp gives full angles. It reports Collada's only angle as the inner one, and invents the outer.
        const bool oneAngle = format == "Collada";
        light.type = LightType::spot;
        light.outerCone = std::clamp((oneAngle ? source.mAngleInnerCone : source.mAngleOuterCone) / 2, 0.01F, pi / 2);
        light.innerCone = std::clamp(source.mAngleInnerCone / 2, 0.0F, 0.85F * light.outerCone);
    } else if (source.mType != aiLightSource_POINT) {
        return std::nullopt;
    }
    return light;
}

void appendValue(Track& track, const aiVector3D& v) { track.values.insert(track.values.end(), {v.x, v.y, v.z}); }
void appendValue(Track& track, const aiQuaternion& q) { track.values.insert(track.values.end(), {q.x, q.y, q.z, q.w}); }

class ClipConverter {
public:
    ClipConverter(const aiAnimation& source, const AssimpGraph& graph)
        : ticksPerSecond_(source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25), clip_{fromAssimp(source.mName)} {
        using Property = Channel::Property;
        for (const aiNodeAnim* motion : std::span(source.mChannels, source.mNumChannels)) {
            const auto node = graph.nodesByName.find(fromAssimp(motion->mNodeName));
            if (node == graph.nodesByName.end()) continue;
            add(node->second, Property::translation, std::span(motion->mPositionKeys, motion->mNumPositionKeys));
            add(node->second, Property::rotation, std::span(motion->mRotationKeys, motion->mNumRotationKeys));
            add(node->second, Property::scale, std::span(motion->mScalingKeys, motion->mNumScalingKeys));
        }
        for (const aiMeshMorphAnim* morph : std::span(source.mMorphMeshChannels, source.mNumMorphMeshChannels)) {
            const std::string name = fromAssimp(morph->mName);  // FBX adds "*" and the mesh's number to the node's.
            const auto node = graph.nodesByName.find(name.substr(0, name.rfind('*')));
            if (node == graph.nodesByName.end()) continue;
            addMorph(node->second, graph.graph.nodes[node->second].morphWeights.size(), *morph);
        }
    }

    Clip take() { return std::move(clip_); }

private:
    [[nodiscard]] float seconds(double ticks) const { return static_cast<float>(ticks / ticksPerSecond_); }

    template <class Key>
    void add(size_t node, Channel::Property property, std::span<Key> keys) {
        if (keys.empty()) return;
        Track track{.isRotation = property == Channel::Property::rotation};
        for (const Key& key : keys) {
            if (!track.times.empty() && !(seconds(key.mTime) >= track.times.back())) continue;
            track.times.push_back(seconds(key.mTime));
            appendValue(track, key.mValue);
        }
        clip_.channels.push_back({node, property, std::move(track)});
    }

    /// A key lists only the targets that it sets.
    void addMorph(size_t node, size_t targets, const aiMeshMorphAnim& morph) {
        if (morph.mNumKeys == 0 || targets == 0) return;
        Track track;
        std::vector<float> weights(targets);
        for (const aiMeshMorphKey& key : std::span(morph.mKeys, morph.mNumKeys)) {
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                if (key.mValues[i] < targets) weights[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
            }
            track.times.push_back(seconds(key.mTime));
            track.values.insert(track.values.end(), weights.begin(), weights.end());
        }
        clip_.channels.push_back({node, Channel::Property::morphWeights, std::move(track)});
    }

    double ticksPerSecond_;
    Clip clip_;
};

/// assimp gives an FBX area light no type and no size. It is taken to be a unit square, which its node scales.
std::optional<AreaLight> convertAreaLight(const aiLight& source, const Model& model) {
    if (model.format != "FBX" || source.mType != aiLightSource_UNDEFINED) return std::nullopt;
    const float unit = model.metresPerUnit.value_or(1);
    return AreaLight{.name = fromAssimp(source.mName),
                     .intensity = max(fromAssimp(source.mColorDiffuse), 0.0F) / (unit * unit),
                     .direction = normalizeOr(fromAssimp(source.mDirection), {0, -1, 0})};
}

void addCamerasAndLights(const aiScene& scene, const Model& model, AssimpGraph& converted, LoadRecord& record) {
    const std::string& format = model.format;
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) {
        converted.graph.cameras.push_back({convertCamera(*camera, record), converted.node(fromAssimp(camera->mName))});
    }
    for (const aiLight* source : std::span(scene.mLights, scene.mNumLights)) {
        if (const auto light = convertLight(*source, format)) {
            converted.graph.lights.push_back({*light, converted.node(light->name), LightUnits::arbitrary});
            record.note("the intensities and cones of {} lights are approximate", format);
        } else if (const auto lamp = convertAreaLight(*source, model)) {
            addAreaLight(*lamp, converted.node(lamp->name), converted.graph);
            record.note("the sizes and intensities of FBX area lights are approximate");
        } else {
            record.note("ambient lights are left out");
        }
    }
}

/// What assimp reads in place of the model's files. Only an OBJ file has maps.
RepairedObj repairedModel(const std::filesystem::path& file, LoadRecord& record) {
    const std::string extension = extensionOf(file);
    if (extension == ".obj") return repairObj(file, record);
    RepairedObj repaired;
    if (extension == ".dae") repaired.files[file.filename()] = repairCollada(readPlainText(file));
    // A binary STL file may start with "solid" too, but the top byte of its count of triangles is then zero.
    if (const std::string start = readStart(file, 84); extension == ".stl" && !start.contains('\0')) {
        if (trim(start).starts_with("solid")) repaired.files[file.filename()] = repairStl(readFile(file));
    }
    return repaired;
}

}  // namespace

Model readWithAssimp(const std::filesystem::path& file, LoadRecord& record) {
    RepairedObj obj = repairedModel(file, record);
    const auto scene = runAssimp(file, std::move(obj.files), record);

    Model model{.format = formatOf(*scene)};
    if (model.format == "FBX") {
        restoreFbxConventions(*scene);
        readFbxFrame(*scene->mMetaData, model);
    }
    if (model.format == "Collada") model.metresPerUnit = 1;  // Its root transform has the units and the axes.
    if (model.format == "Collada" && scene->HasCameras()) noteColladaCameras(file, record);

    // An STL file's normals are often wrong. An FBX file's vertex colours are mostly masks for a game's shaders.
    const VertexRules rules{.creaseAngle = glm::radians(30.0F),
                            .normals = model.format != "STL",
                            .colors = model.format != "FBX",
                            .srgbColors = true};
    AssimpGraph converted = convertGraph(*scene, rules, record);
    convertMaterials({*scene, file.parent_path(), model.format, isFromBlender(*scene), obj.maps}, converted, record);
    addCamerasAndLights(*scene, model, converted, record);
    for (const aiAnimation* animation : std::span(scene->mAnimations, scene->mNumAnimations)) {
        model.clips.push_back(ClipConverter(*animation, converted).take());
    }
    model.graph = std::move(converted.graph);
    // Intensities are at a distance of a metre, whatever the file's unit.
    for (AttachedLight& attached : model.graph.lights) {
        const float unit = attached.light.type == LightType::directional ? 1 : model.metresPerUnit.value_or(1);
        attached.light.intensity /= unit * unit;
    }
    return model;
}

}  // namespace rl
