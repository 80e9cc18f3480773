#include "core/report/result.hpp"

#include <algorithm>
#include <set>

#include "core/options/chain_text.hpp"
#include "core/options/settings.hpp"
#include "core/reflections/catalog.hpp"

namespace rl {
namespace {

/// "ssr" for "ssr/trace".
std::string_view passOwner(std::string_view pass) { return pass.substr(0, pass.find('/')); }

std::vector<double> totalsOf(const std::vector<PassTimes>& frames) {
    std::vector<double> totals(frames.size());
    std::ranges::transform(frames, totals.begin(), totalMs);
    return totals;
}

/// Each frame's reflection passes, or each frame's other passes.
std::vector<PassTimes> partOfFrames(std::vector<PassTimes> frames, bool reflections) {
    for (PassTimes& frame : frames)
        std::erase_if(frame, [&](const PassTime& pass) { return isReflectionPass(pass.name) != reflections; });
    return frames;
}

PassTimes medianFrame(std::vector<PassTimes> frames) {
    std::ranges::sort(frames, {}, totalMs);
    PassTimes median;
    addTimes(median, frames[(frames.size() - 1) / 2], 0.5);
    addTimes(median, frames[frames.size() / 2], 0.5);
    return median;
}

}  // namespace

bool isReflectionPass(std::string_view pass) {
    const std::string_view owner = passOwner(pass);
    // The view is unmixed only for methods that trace through it.
    return owner == "reflections" || owner == "environment" || pass == "view/unmix" || isShaderFile(owner) ||
           std::ranges::contains(methodCatalog(), owner, &MethodInfo::name);
}

void Score::add(const Score& other, double weight) {
    flip += weight * other.flip;
    flipReflective += weight * other.flipReflective;
    rmse += weight * other.rmse;
    elsewhere += weight * other.elsewhere;
}

void Result::takeShares(const Inspection& inspection) {
    for (const auto& [name, aov] : inspection.aovs) {
        if (!aov.shares.empty()) shares[name] = aov.shares;
    }
}

PassTimes Result::passes() const {
    if (frames.empty()) return {};
    const PassTimes reflections = medianFrame(partOfFrames(frames, true));
    const PassTimes rest = medianFrame(partOfFrames(frames, false));
    PassTimes median;
    for (const PassTime& pass : medianFrame(frames)) addTime(median, pass.name, 0);  // In the order that they ran.
    addTimes(median, reflections);
    // Medians of parts do not quite add up to the median of the whole, so the rest is scaled to fit.
    const double scale = totalMs(rest) > 0 ? (frameMs() - totalMs(reflections)) / totalMs(rest) : 1;
    for (const PassTime& pass : rest) addTime(median, pass.name, scale * pass.ms, pass.cpuMs);
    return median;
}

double Result::frameQuantileMs(double fraction) const { return quantile(totalsOf(frames), fraction); }

Interval Result::frameInterval() const { return medianInterval(totalsOf(frames)); }

double Result::cpuMs() const {
    std::vector<double> totals(frames.size());
    for (size_t i = 0; i < frames.size(); ++i) {
        for (const PassTime& pass : frames[i]) totals[i] += pass.cpuMs;
    }
    return quantile(totals, 0.5);
}

bool Result::looksUpInView() const {
    const Option& lookup = *findOption("reflections.lookup");
    const auto given = settings.find(std::string(lookup.key));
    if (frames.empty() || (given == settings.end() ? lookup.fallback : given->second) != "forward") return false;
    // A forward lookup takes the place of the lookup pass only where one method answers alone, without tracing. Any
    // other chain has passes of two owners or more.
    std::set<std::string_view> owners;
    for (const PassTime& pass : frames.back()) {
        if (isReflectionPass(pass.name)) owners.insert(passOwner(pass.name));
    }
    return owners.size() < 2;
}

std::optional<double> Result::reflectionMs() const {
    if (!measuredHere() || looksUpInView()) return std::nullopt;
    return quantile(totalsOf(partOfFrames(frames, true)), 0.5);
}

Interval Result::reflectionInterval() const { return medianInterval(totalsOf(partOfFrames(frames, true))); }

void addTimes(PassTimes& total, const PassTimes& more, double weight) {
    for (const PassTime& time : more) addTime(total, time.name, weight * time.ms, weight * time.cpuMs);
}

}  // namespace rl
