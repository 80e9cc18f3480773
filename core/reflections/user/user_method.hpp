#pragma once

#include <deque>

#include "core/reflections/method.hpp"
#include "core/reflections/screen/depth_pyramid.hpp"
#include "core/reflections/user/user_shader.hpp"

namespace rl {

/// Runs a user's shader. It draws the back faces, the depth pyramid and the last frame only for one that reads them.
class UserMethod final : public Method {
public:
    /// Throws InputError if the shader does not compile.
    UserMethod(const MethodContext& context, const UserShader& shader);

    [[nodiscard]] Traits traits() const override;
    void beginFrame(unsigned frame) override;
    RayResolver prepare(const ViewQuery& query) override;
    void finishView(const LitView& lit, const ViewJob& job) override;

private:
    struct Step {
        gl::Name pass;
        const UserShader::Buffer* buffer;        ///< Null for the last step, which answers the rays.
        std::array<gl::Program*, 2> programs{};  ///< For timed frames, and for those that count work.
        gl::Name sampler;
        std::optional<gl::Name> historySampler;
    };

    /// What the shader reads of one view.
    struct Screen {
        GBuffer front;
        std::optional<GBuffer> back;
        std::optional<DepthPyramid> pyramid;
        std::vector<gl::Scratch> buffers;
        int sample = 0;
    };

    /// What a frame leaves for the next. It holds its textures for good, so that a steady frame allocates none.
    struct Memory {
        gl::Scratch color;
        std::vector<gl::Scratch> buffers;
        mat4 worldToScreen{1};
    };

    gl::Name keepName(std::string text) { return gl::Name(names_.emplace_back(std::move(text))); }
    [[nodiscard]] gl::Scratch bufferFor(const Step& step, ivec2 viewSize) const;
    void forget(const View& view);
    void resolve(Screen& screen, RayBatch& rays);
    gl::Program& programFor(Step& step, const Screen& screen, const RayBatch& rays);

    const GpuScene& gpuScene_;
    gl::Gpu& gpu_;
    const UserShader& shader_;
    bool readsBack_;
    bool shadesBack_;
    bool readsPyramid_;
    bool readsLastColor_;
    bool remembers_;
    std::deque<std::string> names_;
    gl::Name backPass_;
    gl::Name pyramidPass_;
    gl::Name historyPass_;
    std::vector<Step> steps_;
    std::vector<std::pair<gl::Name, UniformValue>> arguments_;

    unsigned frame_ = 0;
    bool hasLast_ = false;
    bool recorded_ = false;  ///< Whether `current_` is of this frame.
    Memory last_;
    Memory current_;
};

}  // namespace rl
