#include "core/pipeline/renderer.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/pipeline/film.hpp"
#include "core/pipeline/inspector.hpp"
#include "core/reflections/catalog.hpp"
#include "core/reflections/chain.hpp"
#include "core/render/radiosity/radiosity.hpp"

namespace rl {
namespace {

int msaaSamples(const Settings& settings) {
    if (!settings.is("msaa", "auto")) return std::stoi(settings.text("msaa"));
    // Past 16 million pixels, four samples of the G-buffer outgrow the largest texture that llvmpipe can hold.
    const bool huge = Rect{.max = settings.size("size")}.area() > 16'000'000;
    return settings.integer("samples") == 1 && !huge ? 4 : 1;
}

}  // namespace

struct Renderer::State {
    State(Device& device, Scene source) : gpu(device), scene(std::move(source)), film(gpu) {}

    /// Uploads the scene, unless it is there already with the mesh that the settings call for.
    void setStage() {
        const Settings& settings = gpu.settings();
        const int resolution = settings.boolean("radiosity.enabled") ? settings.integer("radiosity.resolution") : 0;
        if (!stage || resolution != meshResolution) {
            bakes = {};
            stage.emplace(gpu, resolution > 0 ? Radiosity::meshed(scene, resolution) : scene);
            meshResolution = resolution;
        }
        stage->materials().configure(gpu);
        stage->setBakedLight(nullptr);
    }

    [[nodiscard]] View cameraView(const Camera& camera) const {
        View view = View::of(stage.value().placed(camera), gpu.settings().size("size"), stage->bounds());
        view.msaa = msaaSamples(gpu.settings());
        view.ambientOcclusion = gpu.settings().boolean("ao.enabled");
        return view;
    }

    /// The frame. A warm-up or an inspection stops after fewer than all the samples.
    PassTimes drawFrame(const Camera& camera, Film& onto, int samplesToDraw, const Progress& progress = {}) {
        const int samples = gpu.settings().integer("samples");
        View view = cameraView(camera);
        const std::vector<vec2> jitters = Film::jitters(samples);
        // MSAA already spreads its samples over the pixel; jitter only fills the gaps between them.
        const float jitterScale = 1 / std::sqrt(static_cast<float>(view.msaa));
        const bool wantsSurfaces = gpu.profiler().observed() || (samples == 1 && !effects.value().empty());

        gpu.profiler().start();
        stage->update(Stage::Objects::all, &view);
        if (radiosity) radiosity->update();
        chain.value().beginFrame();
        onto.begin(samples);
        for (int sample = 0; sample < std::min(samplesToDraw, samples); ++sample) {
            view.jitter = jitterScale * jitters[static_cast<size_t>(sample)];
            const auto report = [&](double share) {
                if (progress) progress((sample + share) / samples);
            };
            onto.add(chain->light(view, {.sample = sample, .progress = report, .wantsSurfaces = wantsSurfaces}));
            report(1);
        }
        onto.develop(effects.value(), cameraView(camera));
        chain->endFrame();
        return gpu.profiler().finish();
    }

    gl::Gpu gpu;
    Scene scene;
    int meshResolution = 0;
    std::optional<Stage> stage;
    BakeCache bakes;
    std::optional<Radiosity> radiosity;
    std::set<std::string> notes;
    std::vector<std::string> methodNames;
    std::optional<Chain> chain;
    std::optional<PostChain> effects;
    Film film;
};

Renderer::Renderer(Device& device, const Scene& scene) : state_(std::make_unique<State>(device, scene)) {}

Renderer::~Renderer() = default;

void Renderer::configure(const std::vector<std::string>& chain, const Settings& settings, const BakeStore& store) {
    State& state = *state_;
    state.chain.reset();
    state.radiosity.reset();
    state.effects.reset();
    state.film.begin(1);
    state.notes.clear();
    state.methodNames = chain;
    state.gpu.configure(settings);
    state.gpu.setUp("upload", [&] { state.setStage(); });
    state.effects.emplace(*state.stage);
    if (settings.boolean("radiosity.enabled")) state.radiosity.emplace(*state.stage, state.bakes, store);

    std::vector<MethodPointer> methods;
    for (const std::string& name : chain) {
        const auto info = std::ranges::find(methodCatalog(), name, &MethodInfo::name);
        if (info == methodCatalog().end()) throw InputError("there is no method named '{}'", name);
        methods.push_back(info->create({*state.stage, state.bakes, store, state.notes}));
    }
    state.chain.emplace(*state.stage, std::move(methods));
}

void Renderer::pose(const Scene& scene) {
    state_->scene = scene;
    if (state_->stage) state_->stage->pose(scene);
}

void Renderer::warmUp(const Camera& camera) {
    state_->gpu.pool().keepAll();
    state_->gpu.setUp("warm-up",
                      [&] { state_->chain.value().rehearse([&] { state_->drawFrame(camera, state_->film, 2); }); });
}

PassTimes Renderer::render(const Camera& camera, const Progress& progress) {
    return state_->drawFrame(camera, state_->film, std::numeric_limits<int>::max(), progress);
}

Image8 Renderer::displayImage() const { return state_->film.displayImage(); }

ImageF Renderer::linearImage() const { return state_->film.linearImage(); }

Image8 Renderer::display(const ImageF& linear, const Camera& camera) {
    State& state = *state_;
    if (!state.effects.value().empty()) state.stage->update(Stage::Objects::all);  // They need the surfaces drawn.
    return state.film.display(linear, *state.effects, state.cameraView(camera));
}

ImageF Renderer::reflectiveMask(const Camera& camera) {
    State& state = *state_;
    state.stage.value().update(Stage::Objects::all);
    const ViewLayers layers = drawView(*state.stage, state.cameraView(camera));
    const gl::Texture mask({.format = GL_R8, .size = layers.opaque.color->size()});
    const gl::Target target({mask});
    target.clear(0).fill(state.gpu.fullscreen("film/reflective_mask.frag").with(layers.opaque));
    if (layers.blended) target.fill(state.gpu.fullscreen("film/reflective_mask.frag").with(*layers.blended));
    return mask.read<float>(1);
}

Inspection Renderer::inspect(const Camera& camera, const InspectionRequest& request) {
    State& state = *state_;
    Inspector inspector(state.gpu, request, state.methodNames);
    Film spare(state.gpu);  // The last frame stays readable.
    state.drawFrame(camera, spare, 1);
    return inspector.finish();
}

PassTimes Renderer::takeSetupTimes() { return state_->gpu.takeSetupTimes(); }

std::vector<std::string> Renderer::notes() const { return {state_->notes.begin(), state_->notes.end()}; }

}  // namespace rl
