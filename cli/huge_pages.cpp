// Large arrays, such as a bake's, ask for transparent huge pages. Where the kernel gives those only on request, as
// Ubuntu's does, faulting in 4 KiB at a time otherwise takes a tenth of a run, all on one core.

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

void* operator new(std::size_t bytes) {
    constexpr std::size_t hugePageBytes = 2U << 20U;
    void* const block = std::malloc(bytes);
    if (block == nullptr) throw std::bad_alloc();
    if (bytes >= 2 * hugePageBytes) {
        const std::size_t toBoundary = -reinterpret_cast<std::uintptr_t>(block) % hugePageBytes;
        madvise(static_cast<char*>(block) + toBoundary, (bytes - toBoundary) / hugePageBytes * hugePageBytes,
                MADV_HUGEPAGE);
    }
    return block;
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
