// Passes the blocks of PyTorch's caching allocator to the sanitizer, at the sizes that were asked for.
#include <c10/cuda/CUDACachingAllocator.h>

#include <exception>
#include <type_traits>

extern "C" void __devsan_pool_alloc(const void *start, size_t size);
extern "C" void __devsan_pool_free(const void *start);

// Gives zero on success.
extern "C" int devsan_attach() try {
  c10::cuda::CUDACachingAllocator::attachAllocatorTraceTracker([](const auto &event) {
    using Event = std::remove_cvref_t<decltype(event)>;
    const void *start = reinterpret_cast<const void *>(event.addr_);
    switch (event.action_) {
    case Event::ALLOC:
      return __devsan_pool_alloc(start, event.size_);
    case Event::FREE_REQUESTED:
      return __devsan_pool_free(start);
    default:
      return;
    }
  });
  return 0;
} catch (const std::exception &) {
  return 1;
}
