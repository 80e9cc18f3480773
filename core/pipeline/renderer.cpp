#include "core/pipeline/renderer.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/pipeline/film.hpp"
#include "core/pipeline/inspector.hpp"
#include "core/reflections/catalog.hpp"
#include "core/reflections/chain.hpp"
#include "core/render/radiance_range.hpp"
#include "core/render/radiosity/radiosity.hpp"
#include "core/scene/units.hpp"

namespace rl {
namespace {

int msaaSamples(const Settings& settings) {
    if (!settings.is("msaa", "auto")) return std::stoi(settings.text("msaa"));
    // Past 16 million pixels, four samples of the G-buffer outgrow the largest texture that llvmpipe can hold.
    const bool huge = Rect{.max = settings.size("size")}.area() > 16'000'000;
    return settings.integer("samples") == 1 && !huge ? 4 : 1;
}

/// All that makes one upload of a scene differ from another.
struct UploadKey {
    int meshResolution = 0;
    bool fullFloatRadiance = false;
    std::optional<Focus> focus;

    bool operator==(const UploadKey&) const = default;
};

/// The scene on the device, with the bakes that belong to it.
struct UploadedScene {
    UploadedScene(gl::Gpu& gpu, const Scene& scene, const UploadKey& uploadKey)
        : key(uploadKey), stage(gpu, key.meshResolution > 0 ? Radiosity::meshed(scene, key.meshResolution) : scene) {}

    UploadKey key;
    Stage stage;
    BakeCache bakes;
};

}  // namespace

struct Renderer::Configuration {
    Settings settings;
    std::vector<std::string> methodNames;
    std::shared_ptr<gl::Gpu::KnownPrograms> programs = std::make_shared<gl::Gpu::KnownPrograms>();
    std::shared_ptr<UploadedScene> uploaded;
    std::optional<Radiosity> radiosity;
    std::set<std::string> notes;
    std::optional<Chain> chain;
    std::optional<PostChain> effects;
};

struct Renderer::State {
    State(Device& device, Scene source) : gpu(device), scene(std::move(source)), film(gpu) {}

    /// Uploads the scene, unless it is there already with the mesh that the settings call for.
    void upload() {
        const Settings& settings = gpu.settings();
        const int resolution = settings.boolean("radiosity.enabled") ? settings.integer("radiosity.resolution") : 0;
        const UploadKey key{resolution, !fitsHalfFloats(scene, settings), scene.focus};
        gpu.setFullFloatRadiance(key.fullFloatRadiance);
        if (!uploaded || key != uploaded->key) {
            uploaded.reset();
            uploaded = std::make_shared<UploadedScene>(gpu, scene, key);
        }
        resetStage();
    }

    /// Clears what an earlier configuration left in the stage.
    void resetStage() {
        stage().materials().configure(gpu);
        stage().setBakedLight(nullptr);
    }

    [[nodiscard]] Stage& stage() const { return uploaded->stage; }

    [[nodiscard]] View cameraView(const Camera& camera) const {
        View view = View::of(stage().placed(camera), gpu.settings().size("size"), stage().bounds(), stage().size());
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
        const bool wantsSurfaces = gpu.profiler().observed() || (samples == 1 && !current->effects.value().empty());

        gpu.profiler().start();
        stage().update(Stage::Objects::all, &view);
        if (current->radiosity) current->radiosity->update();
        Chain& chain = current->chain.value();
        chain.beginFrame();
        onto.begin(samples);
        for (int sample = 0; sample < std::min(samplesToDraw, samples); ++sample) {
            view.jitter = jitterScale * jitters[static_cast<size_t>(sample)];
            const auto report = [&](double share) {
                if (progress) progress((sample + share) / samples);
            };
            onto.add(chain.light(view, {.sample = sample, .progress = report, .wantsSurfaces = wantsSurfaces}));
            report(1);
        }
        onto.develop(current->effects.value(), cameraView(camera));
        chain.endFrame();
        return gpu.profiler().finish();
    }

    gl::Gpu gpu;
    Scene scene;
    std::shared_ptr<UploadedScene> uploaded;
    std::shared_ptr<Configuration> current = std::make_shared<Configuration>();
    Film film;
};

Renderer::Renderer(Device& device, const Scene& scene) : state_(std::make_unique<State>(device, scene)) {}

Renderer::~Renderer() = default;

std::shared_ptr<Renderer::Configuration> Renderer::configure(const std::vector<std::string>& chain,
                                                             const Settings& settings, const BakeStore& store) {
    State& state = *state_;
    state.current = std::make_shared<Configuration>();
    Configuration& made = *state.current;
    made.settings = inSceneUnits(settings, state.scene, made.notes);
    made.methodNames = chain;
    state.film.begin(1);
    // Only a configuration that the caller has kept still holds the upload, and will want its scratch textures.
    if (state.uploaded.use_count() <= 1) state.gpu.pool() = {};
    state.gpu.configure(made.settings, made.programs);
    state.gpu.setUp("upload", [&] { state.upload(); });
    made.uploaded = state.uploaded;
    Stage& stage = state.stage();
    made.effects.emplace(stage);
    if (settings.boolean("radiosity.enabled")) made.radiosity.emplace(stage, made.uploaded->bakes, store);

    std::vector<MethodPointer> methods;
    for (const std::string& name : chain) {
        const auto info = std::ranges::find(methodCatalog(), name, &MethodInfo::name);
        if (info == methodCatalog().end()) throw InputError("there is no method named '{}'", name);
        methods.push_back(info->create({stage, made.uploaded->bakes, store, made.notes}));
    }
    made.chain.emplace(stage, std::move(methods));
    return state.current;
}

void Renderer::resume(const std::shared_ptr<Configuration>& configuration) {
    State& state = *state_;
    if (configuration == state.current) return;
    state.current = configuration;
    state.uploaded = configuration->uploaded;
    state.film.begin(1);
    state.gpu.configure(configuration->settings, configuration->programs);
    state.gpu.setFullFloatRadiance(state.uploaded->key.fullFloatRadiance);
    state.resetStage();
    state.stage().pose(state.scene);
    // This finds its bake in the cache, and hands it to the stage again.
    if (configuration->radiosity) configuration->radiosity.emplace(state.stage(), state.uploaded->bakes, BakeStore());
}

void Renderer::pose(const Scene& scene) {
    state_->scene = scene;
    if (state_->uploaded) state_->stage().pose(scene);
}

void Renderer::warmUp(const Camera& camera) {
    state_->gpu.pool().keepAll();
    state_->gpu.setUp("warm-up", [&] {
        state_->current->chain.value().rehearse([&] { state_->drawFrame(camera, state_->film, 2); });
    });
}

PassTimes Renderer::render(const Camera& camera, const Progress& progress) {
    return state_->drawFrame(camera, state_->film, std::numeric_limits<int>::max(), progress);
}

Image8 Renderer::displayImage() const { return state_->film.displayImage(); }

ImageF Renderer::linearImage() const { return state_->film.linearImage(); }

Image8 Renderer::display(const ImageF& linear, const Camera& camera) {
    State& state = *state_;
    const PostChain& effects = state.current->effects.value();
    if (!effects.empty()) state.stage().update(Stage::Objects::all);  // They need the surfaces drawn.
    return state.film.display(linear, effects, state.cameraView(camera));
}

ImageF Renderer::reflectiveMask(const Camera& camera) {
    State& state = *state_;
    state.stage().update(Stage::Objects::all);
    const ViewLayers layers = drawView(state.stage(), state.cameraView(camera));
    const gl::Texture mask({.format = GL_R8, .size = layers.opaque.color->size()});
    const gl::Target target({mask});
    target.clear(0).fill(state.gpu.fullscreen("film/reflective_mask.frag").with(layers.opaque));
    if (layers.blended) target.fill(state.gpu.fullscreen("film/reflective_mask.frag").with(*layers.blended));
    return mask.read<float>(1);
}

Inspection Renderer::inspect(const Camera& camera, const InspectionRequest& request) {
    State& state = *state_;
    Inspector inspector(state.gpu, request, state.current->methodNames);
    Film spare(state.gpu);  // The last frame stays readable.
    state.drawFrame(camera, spare, 1);
    return inspector.finish();
}

PassTimes Renderer::takeSetupTimes() { return state_->gpu.takeSetupTimes(); }

std::vector<std::string> Renderer::notes() const {
    return {state_->current->notes.begin(), state_->current->notes.end()};
}

}  // namespace rl
