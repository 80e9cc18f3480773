#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <string>

namespace rl {

/// The last few bakes of a scene, so that methods and runs that need the same one share it.
class BakeCache {
public:
    /// `key` names the type and everything that the bake depends on. `make` returns a shared_ptr<T>.
    template <class T, class Make>
    std::shared_ptr<T> get(const std::string& key, const Make& make) {
        const auto found = std::ranges::find(entries_, key, &Entry::first);
        if (found != entries_.end()) {
            entries_.splice(entries_.begin(), entries_, found);
        } else {
            makeRoom();
            entries_.emplace_front(key, make());
        }
        return std::static_pointer_cast<T>(entries_.front().second);
    }

private:
    using Entry = std::pair<std::string, std::shared_ptr<void>>;
    static constexpr size_t capacity = 4;

    /// A bake that is still in use stays, since dropping it would free nothing.
    void makeRoom() {
        size_t seen = 0;
        entries_.remove_if([&](const Entry& entry) { return ++seen >= capacity && entry.second.use_count() == 1; });
    }

    std::list<Entry> entries_;  ///< Most recently used first.
};

}  // namespace rl
