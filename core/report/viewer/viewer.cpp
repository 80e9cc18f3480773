#include "core/report/viewer/viewer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/base64.hpp"
#include "core/base/resources.hpp"
#include "core/base/text.hpp"
#include "core/image/color_map.hpp"
#include "core/report/figure/svg.hpp"
#include "core/report/report.hpp"
#include "core/report/short_names.hpp"

namespace rl {
namespace {

Json tableJson(const Table& table) {
    Json rows = Json::array();
    for (size_t row = 0; row < table.rows.size(); ++row) {
        Json best = Json::array();
        for (size_t column = 1; column < table.columns.size(); ++column) best.push_back(table.isBest(row, column));
        rows.push_back({{"name", table.rows[row][0]},
                        {"cells", std::vector(table.rows[row].begin() + 1, table.rows[row].end())},
                        {"best", best}});
    }
    return {{"columns", table.columns}, {"rows", rows}};
}

Json factsJson(const std::vector<ViewerFact>& facts) {
    Json list = Json::array();
    for (const ViewerFact& fact : facts) list.push_back({{"label", fact.label}, {"text", fact.text}});
    return list;
}

/// The page's data as JSON, which names each image by its index. Images are kept apart, to be decoded on demand.
class PageData {
public:
    explicit PageData(const ViewerPage& page) {
        Json data{{"title", page.title},      {"summary", page.summary}, {"facts", factsJson(page.facts)},
                  {"command", page.command},  {"columns", page.columns}, {"reference", picture(page.reference)},
                  {"entries", Json::array()}, {"plots", page.plots}};
        if (page.opening) data["opening"] = *page.opening;
        if (page.means) data["means"] = tableJson(*page.means);
        data.update({{"firstFrame", page.firstFrame}, {"framesPerSecond", page.framesPerSecond}});
        for (int level = 0; level < 256; ++level)
            data["errorScale"].push_back(cssColor(errorColor(static_cast<float>(level) / 255)));
        std::vector<std::string> names;
        names.reserve(page.entries.size());
        for (const ViewerEntry& entry : page.entries) names.push_back(entry.name);
        names = shortNames(names);
        for (const ViewerEntry& entry : page.entries) {
            data["entries"].push_back({{"name", entry.name},
                                       {"shortName", names[data["entries"].size()]},
                                       {"best", entry.best},
                                       {"frame", entry.frame},
                                       {"passed", entry.passed ? Json(*entry.passed) : Json()},
                                       {"cells", entry.cells},
                                       {"passes", toJson(entry.passes)},
                                       {"picture", picture(entry.picture)},
                                       {"reference", picture(entry.reference)},
                                       {"notes", entry.notes},
                                       {"commands", factsJson(entry.commands)}});
        }
        // With no "<" in it, no text can end the script element.
        html_ += "<script type=\"application/json\" id=\"data\">";
        html_ += withReplacements(jsonText(data), {{'<', "\\u003c"}});
        html_ += "</script>\n";
    }

    [[nodiscard]] const std::string& html() const { return html_; }

private:
    /// Equal images are held once.
    size_t image(const std::string& png) {
        const auto [known, isNew] = images_.try_emplace(png, images_.size());
        if (isNew)
            html_ += fmt::format("<script type=\"text/plain\" id=\"image-{}\">{}</script>\n", known->second,
                                 encodeBase64(png));
        return known->second;
    }

    Json picture(const std::optional<ViewerPicture>& shown) {
        if (!shown) return {};
        Json json{
            {"label", shown->label}, {"frames", Json::array()}, {"overlays", Json::array()}, {"marks", Json::array()}};
        if (shown->frames.empty()) json["frames"].push_back(image(shown->png));
        for (const std::string& frame : shown->frames) json["frames"].push_back(image(frame));
        for (const auto& [label, pixel] : shown->marks)
            json["marks"].push_back({{"label", label}, {"x", pixel.x}, {"y", pixel.y}});
        for (const ViewerOverlay& overlay : shown->overlays) {
            Json legend = Json::array();
            for (const Share& share : overlay.legend) {
                legend.push_back(
                    {{"name", share.name}, {"fraction", share.fraction}, {"color", cssColor(share.color)}});
            }
            json["overlays"].push_back({{"name", overlay.name},
                                        {"image", image(overlay.png)},
                                        {"legend", legend},
                                        {"errorScale", overlay.errorScale}});
        }
        return json;
    }

    std::string html_;
    std::map<std::string_view, size_t> images_;
};

}  // namespace

std::string viewerHtml(const ViewerPage& page) {
    const auto part = [](std::string_view name) { return resources().at(fmt::format("core/report/viewer/{}", name)); };
    return fmt::format(fmt::runtime(part("page.html")), fmt::arg("title", escapeXml(page.title)),
                       fmt::arg("style", part("style.css")), fmt::arg("data", PageData(page).html()),
                       fmt::arg("stage", part("stage.js")), fmt::arg("page", part("page.js")));
}

}  // namespace rl
