#include "core/regression/diff.hpp"

#include <algorithm>
#include <set>

#include "core/base/parallel.hpp"
#include "core/image/color_map.hpp"
#include "core/io/files.hpp"
#include "core/io/image_file.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

DiffedPair diffFiles(const std::array<fs::path, 2>& files, const fs::path& heatMapFile, const ImageF& mask,
                     const Tolerance& tolerance, const ProtectedInputs& inputs) {
    std::array<ViewedImage, 2> pictures;
    parallelFor(files.size(), [&](size_t side) { pictures[side] = viewImage(files[side]); });
    DiffedPair pair{.verdict = judge(std::move(pictures[0]), std::move(pictures[1]), mask, tolerance)};
    if (!pair.verdict.problems.empty()) pair.code = ExitCode::different;
    if (auto& difference = pair.verdict.difference) {
        if (!heatMapFile.empty()) writeImage(heatMapFile, heatMap(difference->errors), inputs);
        difference->errors = {};
    }
    return pair;
}

DiffedPair diffInFolders(const DiffRequest& request, const fs::path& name, const ImageF& mask,
                         const ProtectedInputs& inputs) {
    for (const fs::path& folder : {request.reference, request.test}) {
        if (fs::exists(folder / name)) continue;
        return {.verdict = {.problems = {"missing from " + folder.string()}}, .code = ExitCode::different};
    }
    fs::path heatMapFile;
    if (!request.heatMap.empty())
        heatMapFile = (request.heatMap / name).concat(name.extension() == ".png" ? "" : ".png");
    try {
        return diffFiles({request.reference / name, request.test / name}, heatMapFile, mask, request.tolerance, inputs);
    } catch (const Error& error) {
        return {.verdict = {.problems = {error.what()}}, .code = error.code()};
    }
}

DiffResult diffFolders(const DiffRequest& request, const ImageF& mask, ProtectedInputs& inputs) {
    std::set<fs::path> found;
    for (const fs::path& folder : {request.reference, request.test}) {
        if (!request.heatMap.empty() && isWithin(request.heatMap, folder)) {
            throw InputError("heat maps in {} would be mixed with the images of {}", request.heatMap.string(),
                             folder.string());
        }
        for (const fs::path& name : listFiles(folder)) {
            if (!hasImageExtension(name)) continue;
            inputs.add(folder / name);
            found.insert(name);
        }
    }
    if (found.empty()) throw InputError("{} and {} hold no images", request.reference.string(), request.test.string());

    const std::vector<fs::path> names(found.begin(), found.end());
    DiffResult result{.folders = true, .pairs = std::vector<DiffedPair>(names.size())};
    parallelFor(names.size(), [&](size_t index) {
        result.pairs[index] = diffInFolders(request, names[index], mask, inputs);
        result.pairs[index].name = names[index].string();
    });
    return result;
}

}  // namespace

ExitCode DiffResult::code() const { return std::ranges::max_element(pairs, {}, &DiffedPair::code)->code; }

DiffResult runDiff(const DiffRequest& request) {
    ProtectedInputs inputs;
    if (!request.mask.empty()) inputs.add(request.mask);
    for (const fs::path& path : {request.reference, request.test}) {
        if (!fs::exists(path)) throw InputError("there is no file or folder {}", path.string());
        inputs.add(path);
    }
    if (fs::is_directory(request.reference) != fs::is_directory(request.test)) {
        throw InputError("{} and {} must be two files or two folders", request.reference.string(),
                         request.test.string());
    }
    const ImageF mask = readMask(request.mask);
    if (fs::is_directory(request.reference)) return diffFolders(request, mask, inputs);
    if (!request.heatMap.empty()) prepareImageOutput(request.heatMap, inputs);
    return {.pairs = {diffFiles({request.reference, request.test}, request.heatMap, mask, request.tolerance, inputs)}};
}

}  // namespace rl
