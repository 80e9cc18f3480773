#include "core/render/object_draws.hpp"

#include <algorithm>
#include <numeric>

namespace rl {
namespace {

/// OpenGL's layout for glMultiDrawElementsIndirect.
struct IndirectCommand {
    GLuint indexCount;
    GLuint instanceCount;
    GLuint firstIndex;
    GLint baseVertex;
    GLuint baseInstance;
};

/// llvmpipe reads uniforms much faster than a table, so there each material is drawn on its own. So it is for
/// a veil, whose shader depends on more than a batch has in common.
bool readsMaterialTable(const GpuScene& scene, const DrawStyle& style) {
    return style.shaded && style.output != DrawOutput::veil && scene.gpu().drivenAsGpu();
}

gl::Cull cullingOf(const GpuScene& scene, const DrawStyle& style, size_t object) {
    return style.cull.value_or(scene.materialOf(object).showsBacks() ? gl::Cull::none : gl::Cull::back);
}

/// Objects with the same key can be drawn in one call.
size_t batchKey(const GpuScene& scene, const DrawStyle& style, size_t object) {
    const size_t material = scene.source().objects[object].material;
    const MaterialFeatures& features = scene.materials().summaries()[material].features;
    const bool needsNoMaterial = !style.shaded && !features.masked && !features.blended;
    const size_t batch =
        needsNoMaterial ? 0 : 1 + (readsMaterialTable(scene, style) ? scene.materials().batchOf(material) : material);
    const bool readsGrid = style.shaded && scene.lighting().hasLightGrid() && scene.source().objects[object].dynamic;
    return 4 * batch + (readsGrid ? 2 : 0) + (cullingOf(scene, style, object) == gl::Cull::none ? 1 : 0);
}

void forEachBatch(const DrawSetup& setup, std::span<const size_t> objects, const auto& visit) {
    while (!objects.empty()) {
        const size_t key = batchKey(setup.scene, setup.style, objects.front());
        size_t count = 1;
        while (count < objects.size() && batchKey(setup.scene, setup.style, objects[count]) == key) ++count;
        visit(objects.first(count));
        objects = objects.subspan(count);
    }
}

gl::Name fragmentShaderOf(DrawOutput output) {
    if (output == DrawOutput::shading) return "surface/forward.frag";
    if (output == DrawOutput::veil) return "surface/veil.frag";
    return output == DrawOutput::tint ? gl::Name("surface/tint.frag") : gl::Name("surface/lobe.frag");
}

/// Sets the program's inputs, the culling and the vertex array for the batch that `object` is part of.
gl::Program& prepareBatch(const DrawSetup& setup, const View& view, size_t object, bool toCube) {
    const auto& [scene, target, state, style] = setup;
    const size_t material = scene.source().objects[object].material;
    const MaterialFeatures all = scene.materials().shaderFeatures(material);
    const MaterialFeatures features = style.shaded ? all : all.alphaOnly();
    const Lookup* lookup = features.lit ? style.lookup : nullptr;
    const bool veils = style.output == DrawOutput::veil;
    const bool shades = style.output == DrawOutput::shading || (veils && scene.materialOf(object).diffuse());
    gl::Defines defines =
        features.defines() + gl::Defines{{"SHADED", style.shaded},
                                         {"MATERIAL_TABLE", readsMaterialTable(scene, style)},
                                         {"CUBE_FACES", toCube},
                                         {"BACK_LAYER", style.frontLayer != nullptr},
                                         {"OCCLUDED", style.occlusion != nullptr},
                                         {"COLOR_ONLY", style.lookup != nullptr},
                                         {"LOOKS_UP", lookup != nullptr},
                                         {"UNBENT", features.refracts() && (style.unbent || style.lookup != nullptr)},
                                         {"NEEDS_LIGHT", shades},
                                         {"PEELS", style.peeled != nullptr}};
    if (!shades) {
        defines = std::move(defines) + gl::Defines{{"OF_COAT", style.output == DrawOutput::coat},
                                                   {"BOUNDARIES", style.output == DrawOutput::boundaries},
                                                   {"FOR_SHADOWS", style.casterDepths != nullptr},
                                                   {"BAKED_LIGHT", false}};
    } else if (features.lit) {
        defines = std::move(defines) + scene.lighting().defines(scene.source().objects[object].dynamic);
    }
    if (lookup != nullptr) defines = std::move(defines) + lookup->defines;

    gl::Program& program = scene.gpu()
                               .program("surface/forward.vert", fragmentShaderOf(style.output), defines,
                                        lookup != nullptr ? lookup->shader : gl::Name())
                               .with(view);
    if (lookup != nullptr) program.with(*lookup);
    scene.materials().bind(program, scene.materialOf(object), material);
    if (features.lit && shades) program.with(scene.lighting());
    if (!shades) scene.lighting().bindMaterialInputs(program);
    if (veils) program.set("uDoubleSided", scene.materialOf(object).doubleSided ? 1 : 0);
    if (style.peeled != nullptr) program.set("uPeeled", *style.peeled);
    if (style.casterDepths != nullptr) program.set("uCasterDepths", *style.casterDepths);
    if (style.frontLayer != nullptr) program.set("uFrontLayer", *style.frontLayer);
    if (style.occlusion != nullptr) program.set("uScreenOcclusion", *style.occlusion);
    gl::setCulling(cullingOf(scene, style, object), view.clockwiseFronts());
    glBindVertexArray(scene.geometry().vertexArray());
    return program;
}

/// Returns the number of triangles.
uint64_t drawRanges(gl::Gpu& gpu, gl::Program& program, const std::vector<TriangleRange>& ranges) {
    std::vector<GLsizei> counts(ranges.size());
    std::vector<const void*> offsets(ranges.size());
    uint64_t triangles = 0;
    for (size_t i = 0; i < ranges.size(); ++i) {
        counts[i] = static_cast<GLsizei>(3 * ranges[i].count);
        offsets[i] = reinterpret_cast<const void*>(ranges[i].first * sizeof(uvec3));
        triangles += ranges[i].count;
    }
    gpu.beginCommands(static_cast<int64_t>(triangles));
    program.run([&] {
        glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, offsets.data(),
                            static_cast<GLsizei>(ranges.size()));
    });
    return triangles;
}

}  // namespace

gl::DrawState solidState(const View& view) {
    return {.scissor = view.crop, .depthTest = GL_GREATER, .depthWrite = true, .clipPlane = view.clipPlane.has_value()};
}

void groupIntoBatches(const GpuScene& scene, const DrawStyle& style, std::vector<size_t>& objects) {
    if (!scene.gpu().drivenAsGpu()) return;
    // A counting sort, since there are few keys.
    std::vector<size_t> keys(objects.size());
    std::vector<size_t> nextOfKey(4 * scene.source().materials.size() + 5);
    for (size_t i = 0; i < objects.size(); ++i) ++nextOfKey[(keys[i] = batchKey(scene, style, objects[i])) + 1];
    std::partial_sum(nextOfKey.begin(), nextOfKey.end(), nextOfKey.begin());
    std::vector<size_t> grouped(objects.size());
    for (size_t i = 0; i < objects.size(); ++i) grouped[nextOfKey[keys[i]]++] = objects[i];
    objects = std::move(grouped);
}

void drawObjects(const DrawSetup& setup, const View& view, std::span<const size_t> objects) {
    const Frustum frustum(view);
    gl::Gpu& gpu = setup.scene.gpu();
    uint64_t triangles = 0;
    const auto drawAll = [&] {
        std::vector<TriangleRange> ranges;
        forEachBatch(setup, objects, [&](std::span<const size_t> batch) {
            ranges.clear();
            for (const size_t object : batch)
                setup.scene.geometry().appendVisible(frustum, object, !gpu.drivenAsGpu(), ranges);
            if (!ranges.empty()) triangles += drawRanges(gpu, prepareBatch(setup, view, batch.front(), false), ranges);
        });
    };
    setup.target.bind(setup.state);
    if (gpu.workCounter() == nullptr) return drawAll();
    const uint64_t samples = gpu.countSamples(drawAll);
    gpu.workCounter()->add({.triangles = triangles,
                            .invocations = samples / static_cast<uint64_t>(setup.target.samples()),
                            .bytes = samples * static_cast<uint64_t>(setup.target.bytesPerSample(setup.state))});
}

void drawObjectsToCube(const DrawSetup& setup, std::span<const View, 6> faces, int firstLayer,
                       std::span<const size_t> objects) {
    struct Batch {
        size_t object;
        size_t firstCommand;
        size_t endCommand;
        int64_t triangles;
    };
    const std::vector<Frustum> frustums(faces.begin(), faces.end());
    std::vector<IndirectCommand> commands;
    std::vector<Batch> batches;
    std::vector<TriangleRange> ranges;
    forEachBatch(setup, objects, [&](std::span<const size_t> members) {
        Batch batch{.object = members.front(), .firstCommand = commands.size()};
        for (GLuint face = 0; face < 6; ++face) {
            ranges.clear();
            for (const size_t object : members)
                setup.scene.geometry().appendVisible(frustums[face], object, false, ranges);
            for (const auto& [first, count] : ranges) {
                commands.push_back({static_cast<GLuint>(3 * count), 1, static_cast<GLuint>(3 * first), 0, face});
                batch.triangles += static_cast<int64_t>(count);
            }
        }
        batch.endCommand = commands.size();
        if (batch.triangles > 0) batches.push_back(batch);
    });
    if (batches.empty()) return;

    std::array<mat4, 6> worldToClip{};
    std::ranges::transform(faces, worldToClip.begin(), &View::worldToClip);
    setup.scene.drawCommands().write(commands);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, setup.scene.drawCommands().name());
    setup.target.bind(setup.state);
    for (const Batch& batch : batches) {
        gl::Program& program = prepareBatch(setup, faces[0], batch.object, true);
        setup.scene.gpu().beginCommands(batch.triangles);
        program.set("uWorldToFaceClip", worldToClip).set("uFirstLayer", firstLayer).run([&] {
            glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT,
                                        reinterpret_cast<const void*>(batch.firstCommand * sizeof(IndirectCommand)),
                                        static_cast<GLsizei>(batch.endCommand - batch.firstCommand), 0);
        });
    }
}

}  // namespace rl
