#include "core/report/viewer/viewer.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/base64.hpp"
#include "core/base/resources.hpp"
#include "core/base/text.hpp"
#include "core/image/color.hpp"
#include "core/image/color_map.hpp"
#include "core/report/report.hpp"
#include "core/report/table.hpp"

namespace rl {
namespace {

std::string cssColor(vec3 color) {
    return fmt::format("#{:02x}{:02x}{:02x}", toByte(color.r), toByte(color.g), toByte(color.b));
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
        for (int stop = 0; stop <= 10; ++stop)
            data["errorScale"].push_back(cssColor(errorColor(0.1F * static_cast<float>(stop))));
        for (const ViewerEntry& entry : page.entries) {
            data["entries"].push_back({{"name", entry.name},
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
    int image(const std::string& png) {
        html_ += fmt::format("<script type=\"text/plain\" id=\"image-{}\">", images_);
        html_ += encodeBase64(png);
        html_ += "</script>\n";
        return images_++;
    }

    Json picture(const std::optional<ViewerPicture>& shown) {
        if (!shown) return {};
        Json json{{"label", shown->label}, {"image", image(shown->png)}, {"overlays", Json::array()}};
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
    int images_ = 0;
};

}  // namespace

std::string viewerHtml(const ViewerPage& page) {
    const auto part = [](std::string_view name) { return resources().at(fmt::format("core/report/viewer/{}", name)); };
    return fmt::format(fmt::runtime(part("page.html")), fmt::arg("title", escapeXml(page.title)),
                       fmt::arg("style", part("style.css")), fmt::arg("data", PageData(page).html()),
                       fmt::arg("stage", part("stage.js")), fmt::arg("page", part("page.js")));
}

}  // namespace rl
