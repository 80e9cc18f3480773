#include "core/render/vertex_transformer.hpp"

#include <numeric>

#include "core/scene/world_mesh.hpp"

namespace rl {

VertexTransformer::VertexTransformer(const gl::Buffer<GpuVertex>& worldVertices, const std::vector<Range>& ranges)
    : vertexCount_(
          std::transform_reduce(ranges.begin(), ranges.end(), size_t{0}, std::plus{}, std::mem_fn(&Range::count))),
      source_(vertexCount_),
      instanceBuffer_(ranges.size()),
      sourceTexels_(source_),
      instanceTexels_(instanceBuffer_),
      destinationTexels_(worldVertices) {
    size_t next = 0;
    for (const Range& range : ranges) {
        instances_.push_back({static_cast<unsigned>(next), static_cast<unsigned>(range.first)});
        next += range.count;
    }
}

void VertexTransformer::setVertices(size_t object, const std::vector<GpuVertex>& objectSpace) {
    source_.write(instances_[object].firstSource, objectSpace);
}

void VertexTransformer::setTransform(size_t index, const Object& object) {
    Instance& instance = instances_[index];
    instance.handedness = isMirrored(object) ? -1 : 1;
    instance.toWorld = object.transform;
    instance.normalToWorld = glm::mat3x4(normalMatrix(object));
}

void VertexTransformer::run(gl::Gpu& gpu) {
    constexpr size_t workgroupSize = 256;
    constexpr size_t mostPerDispatch = workgroupSize * 65535;
    instanceBuffer_.write(0, instances_);
    gl::Program& program = gpu.compute("surface/transform_vertices.comp")
                               .set("uSource", sourceTexels_)
                               .set("uInstances", instanceTexels_)
                               .set("uInstanceCount", static_cast<int>(instances_.size()))
                               .set("uVertexCount", static_cast<int>(vertexCount_));
    glBindImageTexture(0, destinationTexels_.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32UI);
    for (size_t first = 0; first < vertexCount_; first += mostPerDispatch) {
        const size_t count = std::min(vertexCount_ - first, mostPerDispatch);
        gpu.beginCommands(static_cast<int64_t>(count));
        program.set("uFirstVertex", static_cast<int>(first)).run([&] {
            glDispatchCompute(static_cast<GLuint>((count + workgroupSize - 1) / workgroupSize), 1, 1);
        });
    }
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    if (gl::WorkCounter* counter = gpu.workCounter())
        counter->add({.invocations = vertexCount_, .bytes = vertexCount_ * sizeof(GpuVertex)});
}

}  // namespace rl
