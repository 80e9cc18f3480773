#include "core/describe/views/views_folder.hpp"

#include "core/base/log.hpp"
#include "core/base/progress.hpp"
#include "core/describe/views/candidates.hpp"
#include "core/describe/views/plan.hpp"
#include "core/image/metrics.hpp"
#include "core/io/files.hpp"
#include "core/report/figure/figure.hpp"

namespace rl {
namespace {

std::string pointText(vec3 point, std::string_view separator) {
    return fmt::format("{1}{0}{2}{0}{3}", separator, point.x, point.y, point.z);
}

struct Thumbnail {
    Image8 image;
    double reflectiveShare = 0;
};

/// One shot serves every camera, so the scene is baked once.
std::vector<Thumbnail> drawThumbnails(Session& session, RenderJob job, const std::vector<Viewpoint>& viewpoints) {
    constexpr int longest = 400;
    const ivec2 size = job.settings.size("size");
    const ivec2 small = glm::max(size * longest / std::max({size.x, size.y, longest}), 1);
    job.settings.set("size", fmt::format("{}x{}", small.x, small.y));
    Shot shot = session.prepare(job);
    Progress progress("Views");
    std::vector<Thumbnail> thumbnails;
    for (const Viewpoint& viewpoint : viewpoints) {
        shot.camera = viewpoint.camera();
        shot.render();
        thumbnails.push_back({shot.renderer().displayImage(), meanOf(shot.renderer().reflectiveMask(shot.camera))});
        progress.update(static_cast<double>(thumbnails.size()) / static_cast<double>(viewpoints.size()));
    }
    return thumbnails;
}

Image8 drawFromAbove(Session& session, RenderJob job, const Plan& plan) {
    job.settings.set("size", fmt::format("{}x{}", plan.pictureSize().x, plan.pictureSize().y)).set("samples", "1");
    Shot shot = session.prepare(job.with(MethodSpec::parse("none")));
    shot.camera = plan.camera();
    shot.render();
    return shot.renderer().displayImage();
}

}  // namespace

Table writeViews(Session& session, const RenderJob& job, int count, const std::filesystem::path& folder) {
    const Survey survey(session.load(job).at(job.settings.number("time")));
    for (const char* stem : {"plan", "views"}) {
        for (const std::string& file : figureFiles(stem)) prepareOutput(folder / file, session.inputs());
    }
    prepareOutput(folder / "cameras.toml", session.inputs());
    const std::vector<Viewpoint> viewpoints = reflectiveViewpoints(survey, count);
    const std::vector<Thumbnail> thumbnails = drawThumbnails(session, job, viewpoints);

    Table table{{"view", "reflective %", "flags"}};
    std::vector<Panel> panels;
    std::vector<Camera> cameras = survey.scene().cameras;
    std::string toml = "# Cameras for a scene file. Keep those that you like, and choose one with --camera.\n";
    for (size_t i = 0; i < viewpoints.size(); ++i) {
        const auto& [eye, target, fov] = viewpoints[i];
        const std::string number = std::to_string(i + 1);
        const std::string percent = fmt::format("{:.0f}", 100 * thumbnails[i].reflectiveShare);
        const std::string flags =
            fmt::format("--eye {} --target {} --fov {}", pointText(eye, ","), pointText(target, ","), fov);
        table.rows.push_back({number, percent, flags});
        panels.push_back({fmt::format("{}: {}% reflective", number, percent), {flags}, &thumbnails[i].image});
        cameras.emplace_back(viewpoints[i].camera()).name = number;
        toml += fmt::format("\n[[camera]]\nname = \"view-{}\"\nposition = [{}]\ntarget = [{}]\nfov = {}\n", number,
                            pointText(eye, ", "), pointText(target, ", "), fov);
    }
    const Plan plan(survey);
    const Image8 above = drawFromAbove(session, job, plan);
    writeFigure(folder, "plan", plan.labelled(above, cameras), session.inputs());
    if (!panels.empty()) writeFigure(folder, "views", gridFigure(panels, {}), session.inputs());
    writeFile(folder / "cameras.toml", toml, session.inputs());
    log::info("wrote {} and {}", (folder / "plan.png").string(), (folder / "views.png").string());
    return table;
}

}  // namespace rl
