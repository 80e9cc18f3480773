#include <gmock/gmock.h>

#include "tests/workflows/workspace.hpp"

namespace rl {
namespace {

/// An effect that paints everything one colour.
void writePaint(const Workspace& work, std::string_view color) {
    work.write("a, b:c/paint.glsl", fmt::format("uniform vec3 scale;\nout float mask;\n"
                                                "vec3 effect(vec2 uv) {{ mask = 1.0; return scale * vec3({}); }}",
                                                color));
    work.write("a, b:c/look.toml", "post.chain = ['sharpen', { effect = './paint.glsl', scale = [1, 1, 0] }]");
}

ivec2 redAndGreen(const Image8& image) { return {image.pixel(3, 3)[0], image.pixel(3, 3)[1]}; }

}  // namespace

TEST(Effects, AreFoundBesideTheirConfigAndWriteAovs) {
    const Workspace work;
    writePaint(work, "1, 0, 1");
    const std::string render = "render scene.toml -m none --config 'a, b:c/look.toml' -o a.png ";
    ASSERT_EQ(work.run(render + "--aov mask").code, 0);
    EXPECT_EQ(redAndGreen(work.image("a.png")), ivec2(255, 0));
    EXPECT_EQ(*work.image("a.mask.png").pixel(3, 3), 255);
    EXPECT_THAT(work.run(render + "--report 'a, b:c/paint.glsl'").err, testing::HasSubstr("is an input"));

    writePaint(work, "oops");
    const auto broken = work.run(render);
    EXPECT_EQ(broken.code, 2);
    EXPECT_THAT(broken.err, testing::HasSubstr("paint.glsl:3: "));
}

TEST(Effects, ReachTheReferenceAndAnEditGetsPastEveryCache) {
    const Workspace work;
    work.write("jobs.toml", "[[job]]\nscene = 'scene.toml'\nmethod = 'none'\noutput = 'job.png'");
    for (const auto& [color, expected] : {std::pair("1, 0, 0", ivec2(255, 0)), std::pair("0, 1, 0", ivec2(0, 255))}) {
        writePaint(work, color);
        const std::string look = " --config 'a, b:c/look.toml'";
        ASSERT_EQ(work.run("compare scene.toml -m none --frames 1 --cache cache -o out" + look).code, 0);
        EXPECT_EQ(redAndGreen(work.image("out/reference.png")), expected);
        EXPECT_EQ(work.json("out/report.json")["results"][0]["error"]["flip"], 0);
        ASSERT_EQ(work.run("batch jobs.toml --resume" + look).code, 0);
        EXPECT_EQ(redAndGreen(work.image("job.png")), expected);
    }
}

}  // namespace rl
