#include "core/pipeline/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/light/radiosity/radiosity.hpp"
#include "core/pipeline/aov_images.hpp"
#include "core/pipeline/aovs.hpp"
#include "core/pipeline/dumps.hpp"
#include "core/pipeline/film.hpp"
#include "core/pipeline/frame_aovs.hpp"
#include "core/reflections/chain.hpp"
#include "core/render/radiance_range.hpp"
#include "core/scene/units.hpp"

namespace rl {
namespace {

/// The options that the frame itself reads.
struct FrameOptions {
    FrameOptions() = default;
    FrameOptions(const Settings& settings, float sceneSize, std::set<std::string>& notes)
        : size(settings.size("size")),
          jitters(Film::jitters(settings.integer("samples"))),
          exposureScale(std::exp2(settings.number("exposure"))) {
        // Past 16 million pixels, four samples of the G-buffer outgrow the largest texture that llvmpipe can hold.
        const bool huge = Rect{.max = size}.area() > 16'000'000;
        const int wanted = !settings.is("msaa", "auto") ? std::stoi(settings.text("msaa"))
                           : samples() == 1 && !huge    ? 4
                                                        : 1;
        msaa = gl::supportedSamples(wanted);
        if (msaa != wanted)
            notes.insert(fmt::format("this device has no msaa={}, so {} samples are taken", wanted, msaa));
        // MSAA already spreads its samples over the pixel; jitter only fills the gaps between them.
        for (vec2& jitter : jitters) jitter /= std::sqrt(static_cast<float>(msaa));
        if (settings.boolean("ao.enabled"))
            occlusionRadius = settings.length("ao.radius") > 0 ? settings.length("ao.radius") : 0.04F * sceneSize;
    }

    [[nodiscard]] int samples() const { return static_cast<int>(jitters.size()); }

    ivec2 size{1};
    std::vector<vec2> jitters;  ///< One for each sample, in pixels.
    float exposureScale = 1;
    int msaa = 1;
    float occlusionRadius = 0;
};

/// All that makes one upload of a scene differ from another.
struct UploadKey {
    std::optional<int> lightmapResolution;  ///< None if no light is baked.
    bool fullFloatRadiance = false;
    std::optional<Focus> focus;

    bool operator==(const UploadKey&) const = default;
};

/// The scene on the device, with the bakes that belong to it.
struct UploadedScene {
    UploadedScene(gl::Gpu& gpu, Scene scene, const UploadKey& uploadKey)
        : key(uploadKey),
          lightmap(key.lightmapResolution ? std::make_unique<LightmapLayout>(scene, *key.lightmapResolution) : nullptr),
          gpuScene(gpu, scene) {}

    UploadKey key;
    std::unique_ptr<const LightmapLayout>
        lightmap;  ///< It splits the scene's vertices, and so comes before the upload.
    GpuScene gpuScene;
    BakeCache bakes;
};

struct FrameRequest {
    int mostSamples = std::numeric_limits<int>::max();
    Renderer::Progress progress;
    ChainAovs* aovs = nullptr;
};

}  // namespace

struct Renderer::Configuration {
    std::shared_ptr<gl::ShaderConfiguration> shaders = std::make_shared<gl::ShaderConfiguration>();
    FrameOptions options;
    std::vector<std::string> methodNames;
    std::shared_ptr<UploadedScene> uploaded;
    std::shared_ptr<const BakedLight> bakedLight;
    std::set<std::string> notes;
    std::optional<Chain> chain;
    std::optional<PostChain> effects;
};

struct Renderer::State {
    State(Device& device, Scene source) : gpu(device), scene(std::move(source)), film(gpu) {}

    [[nodiscard]] GpuScene& gpuScene() const { return uploaded->gpuScene; }
    [[nodiscard]] Chain& chain() const { return current->chain.value(); }
    [[nodiscard]] const PostChain& effects() const { return current->effects.value(); }

    void clearFilm() { film.begin(1, current->options.exposureScale); }

    [[nodiscard]] View cameraView(const Camera& camera) const {
        const FrameOptions& options = current->options;
        View view = View::of(gpuScene().placed(camera), options.size, gpuScene().bounds(), gpuScene().size());
        view.msaa = options.msaa;
        view.occlusionRadius = options.occlusionRadius;
        return view;
    }

    [[nodiscard]] View sampleView(View view, int sample) const {
        view.jitter = current->options.jitters[static_cast<size_t>(sample)];
        return view;
    }

    /// The frame.
    void drawFrame(const Camera& camera, Film& onto, const FrameRequest& request) {
        const View view = cameraView(camera);
        const int samples = current->options.samples();
        const bool effectsReadSurfaces = samples == 1 && !effects().empty();

        gpuScene().update(GpuScene::Objects::all, &view);
        chain().beginFrame();
        onto.begin(samples, current->options.exposureScale);
        if (gl::WorkCounter* counter = gpu.workCounter()) counter->setRepeats(samples);
        for (int sample = 0; sample < std::min(request.mostSamples, samples); ++sample) {
            const auto report = [&](double share) {
                if (request.progress) request.progress((sample + share) / samples);
            };
            onto.add(chain().light(
                sampleView(view, sample),
                {.sample = sample, .progress = report, .wantsSurfaces = effectsReadSurfaces, .aovs = request.aovs}));
            report(1);
        }
        if (gl::WorkCounter* counter = gpu.workCounter()) counter->setRepeats(1);
        onto.develop(effects(), view);
        chain().endFrame();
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
    state.clearFilm();
    // Only a configuration that the caller has kept still holds the upload, and will want its scratch textures.
    if (state.uploaded.use_count() <= 1) state.gpu.pool() = {};

    Configuration& made = *state.current;
    const bool bakesLight = settings.boolean("radiosity.enabled") && gainsFromBakedLight(state.scene) &&
                            (chain.empty() || !findMethod(chain.front()).drawsWholeView);
    const UploadKey key{bakesLight ? std::optional(settings.integer("radiosity.resolution")) : std::nullopt,
                        !fitsHalfFloats(state.scene, settings), state.scene.focus};
    *made.shaders = {inSceneUnits(settings, state.scene, made.notes), key.fullFloatRadiance};
    state.gpu.configure(made.shaders);
    state.gpu.setUp("upload", [&] {
        if (!state.uploaded || key != state.uploaded->key) {
            state.uploaded.reset();
            state.uploaded = std::make_shared<UploadedScene>(state.gpu, state.scene, key);
        }
        state.gpuScene().configure();
    });
    made.uploaded = state.uploaded;
    GpuScene& gpuScene = state.gpuScene();
    made.options = FrameOptions(state.gpu.settings(), gpuScene.size(), made.notes);
    state.clearFilm();
    made.effects.emplace(gpuScene);
    if (bakesLight) made.bakedLight = bakeLight(gpuScene, *made.uploaded->lightmap, made.uploaded->bakes, store);
    gpuScene.setBakedLight(made.bakedLight);

    std::vector<MethodPointer> methods;
    methods.reserve(chain.size());
    for (const std::string& name : chain)
        methods.push_back(findMethod(name).create({gpuScene, made.uploaded->bakes, store, made.notes}));
    made.methodNames = chain;
    made.chain.emplace(gpuScene, std::move(methods));
    return state.current;
}

void Renderer::resume(const std::shared_ptr<Configuration>& configuration) {
    State& state = *state_;
    if (configuration == state.current) return;
    state.current = configuration;
    state.uploaded = configuration->uploaded;
    state.clearFilm();
    state.gpu.configure(configuration->shaders);
    state.gpuScene().configure();
    state.gpuScene().pose(state.scene);
    state.gpuScene().setBakedLight(configuration->bakedLight);
}

void Renderer::pose(const Scene& scene) {
    state_->scene = scene;
    if (state_->uploaded) state_->gpuScene().pose(scene);
}

void Renderer::warmUp(const Camera& camera) {
    State& state = *state_;
    state.gpu.pool().keepAll();
    state.gpu.setUp("warm-up",
                    [&] { state.chain().warmUp([&] { state.drawFrame(camera, state.film, {.mostSamples = 2}); }); });
}

void Renderer::submit(const Camera& camera, const Progress& progress) {
    State& state = *state_;
    state.gpu.timer().beginFrame();
    state.drawFrame(camera, state.film, {.progress = progress});
    state.gpu.timer().endFrame();
    state.gpu.flush();
}

std::vector<PassTimes> Renderer::collectTimes(size_t framesLeftInFlight) {
    State& state = *state_;
    std::vector<PassTimes> frames = state.gpu.timer().collect(framesLeftInFlight);
    gl::checkErrors();
    state.chain().checkFrames();
    return frames;
}

PassTimes Renderer::render(const Camera& camera, const Progress& progress) {
    submit(camera, progress);
    return collectTimes().back();
}

FrameWork Renderer::countWork(const Camera& camera) {
    State& state = *state_;
    Film spare(state.gpu);  // A separate film leaves the last frame readable.
    return state.gpu.countWork(
        [&] { state.chain().repeatLastFrame([&] { state.drawFrame(camera, spare, {.mostSamples = 1}); }); });
}

Image8 Renderer::displayImage() const { return state_->film.displayImage(); }

ImageF Renderer::linearImage() const { return state_->film.linearImage(); }

Image8 Renderer::display(const ImageF& linear, const Camera& camera) {
    State& state = *state_;
    // Effects read depth and normals, which are drawn again for them.
    if (!state.effects().empty()) state.gpuScene().update(GpuScene::Objects::all);
    return state.film.display(linear, state.effects(), state.cameraView(camera));
}

ImageF Renderer::reflectiveMask(const Camera& camera) {
    State& state = *state_;
    state.gpuScene().update(GpuScene::Objects::all);
    const ViewLayers layers = drawView(state.gpuScene(), state.cameraView(camera));
    const gl::Texture mask({.format = GL_R8, .size = layers.opaque.color->size()});
    const gl::Target target = state.gpu.target({mask});
    const auto mark = [&](const GBuffer& layer) {
        for (const Lobe& lobe : layer.lobes) target.fill(state.gpu.fullscreen("film/reflective_mask.frag").with(lobe));
    };
    target.clear(0);
    mark(layers.opaque);
    if (layers.refractive) mark(*layers.refractive);
    if (layers.blended) mark(*layers.blended);
    return mask.read<float>(1);
}

Inspection Renderer::inspect(const Camera& camera, const InspectionRequest& request) {
    State& state = *state_;
    const std::vector<std::string>& methodNames = state.current->methodNames;
    std::vector<std::string> names;
    names.reserve(request.aovs.size());
    for (const std::string& name : request.aovs) names.push_back(chooseAov(name, methodNames, state.gpu.settings()));

    Inspection inspection;
    ChainAovs chainAovs;
    Film spare(state.gpu);  // A separate film leaves the last frame readable.
    inspection.dumps = dumpPasses(state.gpu, request.dumps, [&] {
        state.chain().repeatLastFrame(
            [&] { state.drawFrame(camera, spare, {.mostSamples = 1, .aovs = names.empty() ? nullptr : &chainAovs}); });
    });
    if (names.empty()) return inspection;
    // A frame that looks up in its forward pass has no G-buffer, so one is drawn for the AOVs alone.
    if (!chainAovs.lobe)
        state.chain().light(state.sampleView(state.cameraView(camera), 0), {.wantsSurfaces = true, .aovs = &chainAovs});
    const FrameAovs aovs(state.gpu,
                         {chainAovs, methodNames, state.chain().namedCount(), state.effects(), spare.effectOutput()});
    for (const std::string& name : names)
        inspection.aovs[name] = name == "reflective-mask" ? fractionAov(reflectiveMask(camera)) : aovs.make(name);
    return inspection;
}

PassTimes Renderer::takeSetupTimes() { return state_->gpu.takeSetupTimes(); }

std::vector<std::string> Renderer::notes() const {
    return {state_->current->notes.begin(), state_->current->notes.end()};
}

}  // namespace rl
