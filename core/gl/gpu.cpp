#include "core/gl/gpu.hpp"

#include "core/gl/program_cache.hpp"

namespace rl::gl {
namespace {

/// Points a variable at something until the scope ends, even by an exception.
template <class T>
auto pointFor(T*& pointer, T& target) {
    pointer = &target;
    const auto reset = [](T** variable) { *variable = nullptr; };
    return std::unique_ptr<T*, decltype(reset)>(&pointer, reset);
}

}  // namespace

Gpu::Pass::Pass(Gpu& gpu, Name name) : gpu_(gpu) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, static_cast<GLsizei>(name.text().size()), name.text().data());
    if (gpu_.passDepth_++ > 0) return;
    gpu_.currentPass_ = name;
    gpu_.timer_.beginPass(name);
    if (gpu_.workCounter_ != nullptr) gpu_.workCounter_->beginPass(name);
}

Gpu::Pass::~Pass() {
    glPopDebugGroup();
    if (--gpu_.passDepth_ == 0) gpu_.timer_.endPass();
}

Gpu::Gpu(Device& device)
    : device_(device),
      drivenAsGpu_(device.drivenAsGpu),
      timer_(drivenAsGpu_),
      compileMsTaken_(device.programs().compileMs()) {}

void Gpu::configure(std::shared_ptr<ShaderConfiguration> configuration) {
    configuration_ = std::move(configuration);
    usesCompute_ = settings().is("compute", "auto") ? drivenAsGpu_ : settings().is("compute", "on");
    for (const auto& [key, program] : configuration_->programs) program->forgetTextures();
}

Program& Gpu::program(Name vertex, Name fragment, const Defines& defines, Name prelude) {
    const bool counting = workCounter_ != nullptr;
    uint64_t key =
        combineHash(combineHash(combineHash(vertex.hash(), counting ? 1 : 0), fragment.hash()), prelude.hash());
    for (const auto& [name, value] : defines)
        key = combineHash(combineHash(key, name.hash()), static_cast<unsigned>(value));
    if (const auto known = configuration_->programs.find(key); known != configuration_->programs.end())
        return *known->second;

    const bool isCompute = vertex.text().empty();
    const Defines all = defines + Defines{{"COMPUTE_SHADER", isCompute},
                                          {"COUNT_WORK", counting},
                                          {"FULL_FLOAT_RADIANCE", configuration_->fullFloatRadiance}};
    std::string last = shaderSource(fragment.text(), all, settings(), prelude.text());
    Program& program =
        programs().get(isCompute ? ProgramSource{.compute = std::move(last)}
                                 : ProgramSource{shaderSource(vertex.text(), all, settings()), std::move(last)});
    program.forgetTextures();
    configuration_->programs.emplace(key, &program);
    return program;
}

Scratch Gpu::scratch(const TextureShape& shape) {
    Scratch texture = pool_.borrow(shape);
    if (device_.scratchFill) texture->fill(*device_.scratchFill);
    return texture;
}

void Gpu::copy(const Texture& source, const Texture& destination, int layer) {
    const int pixels = source.size().x * source.size().y;
    beginCommands(pixels);
    glCopyImageSubData(source.name(), GL_TEXTURE_2D, 0, 0, 0, 0, destination.name(), destination.shape().target, 0, 0,
                       0, layer, source.size().x, source.size().y, 1);
    if (workCounter_ != nullptr) workCounter_->add({.bytes = uint64_t(pixels) * uint64_t(source.bytesPerSample())});
}

void Gpu::beginCommands(int64_t commandCost) {
    if (costSinceFlush_ + commandCost > costPerFlush) flush();
    costSinceFlush_ += commandCost;
    timer_.beginCommands();
}

void Gpu::flush() {
    timer_.flush();
    costSinceFlush_ = 0;
}

uint64_t Gpu::countSamples(const std::function<void()>& draw) {
    glBeginQuery(GL_SAMPLES_PASSED, sampleQuery_.name());
    draw();
    glEndQuery(GL_SAMPLES_PASSED);
    GLuint64 count = 0;
    glGetQueryObjectui64v(sampleQuery_.name(), GL_QUERY_RESULT, &count);
    return count;
}

FrameWork Gpu::countWork(const std::function<void()>& draw) {
    WorkCounter counter;
    const auto counting = pointFor(workCounter_, counter);
    draw();
    return counter.passes();
}

void Gpu::offerDump(std::string_view name, const Texture& texture) const {
    if (dumping()) (*dumpReceiver_)(currentPass_.text(), name, texture);
}

void Gpu::dumpTo(const DumpReceiver& receiver, const std::function<void()>& draw) {
    const auto dumping = pointFor(dumpReceiver_, receiver);
    draw();
}

void Gpu::setUp(std::string_view name, const std::function<void()>& work) {
    const auto accountedMs = [&] {
        return programs().compileMs() + totalMs(setupTimes_);
    };  // Nested work lists its own time.
    const double accountedBefore = accountedMs();
    const Stopwatch stopwatch;
    work();
    glFinish();
    checkErrors();
    addTime(setupTimes_, name, stopwatch.ms() - (accountedMs() - accountedBefore));
}

PassTimes Gpu::takeSetupTimes() {
    addTime(setupTimes_, "compile", programs().compileMs() - compileMsTaken_);
    compileMsTaken_ = programs().compileMs();
    return std::exchange(setupTimes_, {});
}

}  // namespace rl::gl
