#include "core/reflections/chain.hpp"
#include "tests/renderer/shot.hpp"

namespace rl::studio {

TEST(Lobes, EachLobeOfAPixelGetsItsOwnReflection) {
    // Two mirrors cover the centre of the view. One faces a red wall, and the other is turned toward a green one.
    Set set;
    set.add(quadMesh(vec2(3)), at(0, 0, 6) * turned(180, {0, 1, 0}), unlit(red));
    set.add(quadMesh(vec2(3)), at(6, 0, 0) * turned(-90, {0, 1, 0}), unlit(green));
    set.add(quadMesh(vec2(1)), mat4(1), {.baseColor = {vec3(0.5F), 1}, .metallic = 1, .roughness = 0}).dynamic = true;
    gl::Gpu gpu(sharedDevice());
    gpu.configure(std::make_shared<gl::ShaderConfiguration>(gl::ShaderConfiguration{testSettings()}));
    GpuScene scene(gpu, set);
    scene.configure();
    const View view = View::of(scene.placed(lookingAt({0, 0, 0}, {0, 0, 4})), {64, 64}, scene.bounds(), scene.size());
    scene.update(GpuScene::Objects::all);
    ViewLayers layers = drawView(scene, view);
    set.objects.back().transform = turned(45, {0, 1, 0});
    scene.pose(set);
    scene.update(GpuScene::Objects::all);
    layers.opaque.lobes.push_back(drawView(scene, view).opaque.base());

    BakeCache bakes;
    std::set<std::string> notes;
    std::vector<MethodPointer> methods;
    methods.push_back(findMethod("raytraced").create({scene, bakes, {}, notes}));
    Chain chain(scene, std::move(methods));
    const Shot shot{{}, chain.light(view, layers, {}).radiance(gpu)->read<float>(3)};
    EXPECT_THAT(shot.pixel({32, 32}), isColor(vec3(0.5F, 0.5F, 0)));
}

}  // namespace rl::studio
