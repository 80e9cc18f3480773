#pragma once

#include <span>

#include "core/report/result.hpp"

/// Which results are worth considering. Results of different groups are never compared.
namespace rl {

/// Whether `a` saves time over `b` in nearly every round, and enough of it to matter.
bool surelyFaster(const Result& a, const Result& b);

/// Whether the rounds so far leave it open if `a` saves enough time over `b`, so that more of them could change
/// what `surelyFaster` says.
bool needsMoreRounds(const Result& a, const Result& b);

/// Whether `a` is surely faster than `b`, and at least as close to the reference.
bool dominates(const Result& a, const Result& b);

/// The indices of the scored results that no other dominates, fastest first.
std::vector<size_t> paretoFront(std::span<const Result> results);

/// Where one result stands among the others.
struct Standing {
    bool onFront = false;
    std::vector<size_t> ties;  ///< The others on the front whose time cannot be told from its own.
};

std::vector<Standing> standings(std::span<const Result> results);

}  // namespace rl
