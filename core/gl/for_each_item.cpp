#include "core/gl/for_each_item.hpp"

namespace rl::gl {

void forEachItem(Gpu& gpu, Program& program, size_t count, size_t bytesPerItem,
                 std::initializer_list<const Texture*> outputs) {
    constexpr size_t workgroupSize = 256;
    constexpr size_t mostPerDispatch = workgroupSize * 65535;
    for (GLuint unit = 0; const Texture* output : outputs)
        glBindImageTexture(unit++, output->name(), 0, GL_FALSE, 0, GL_READ_WRITE, output->shape().format);
    program.set("uItemCount", static_cast<int>(count));
    for (size_t first = 0; first < count; first += mostPerDispatch) {
        const size_t items = std::min(count - first, mostPerDispatch);
        gpu.beginCommands(static_cast<int64_t>(items));
        program.set("uFirstItem", static_cast<int>(first)).run([&] {
            glDispatchCompute(static_cast<GLuint>((items + workgroupSize - 1) / workgroupSize), 1, 1);
        });
        glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                        GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    }
    if (WorkCounter* counter = gpu.workCounter()) counter->add({.invocations = count, .bytes = count * bytesPerItem});
}

}  // namespace rl::gl
