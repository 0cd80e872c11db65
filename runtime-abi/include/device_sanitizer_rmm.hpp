// Gives the blocks of an RMM pool their own bounds. In an unchecked program it only passes calls on.
//
//   rmm::mr::pool_memory_resource pool{rmm::mr::cuda_memory_resource{}, size};
//   rmm::mr::set_current_device_resource(devsan::checked_resource{pool});
#pragma once

#include <cuda/memory_resource>
#include <rmm/aligned.hpp>

#include <cstddef>
#include <utility>

#include "device_sanitizer.h"

namespace devsan {

// Put it outermost, where it sees the sizes that were asked for.
template <class Upstream> class checked_resource {
public:
  explicit checked_resource(Upstream upstream) : upstream_(std::move(upstream)) {}

  void *allocate(cuda::stream_ref stream, std::size_t size, std::size_t alignment = rmm::CUDA_ALLOCATION_ALIGNMENT) {
    return made(upstream_.allocate(stream, size, alignment), size);
  }

  void *allocate_sync(std::size_t size, std::size_t alignment = rmm::CUDA_ALLOCATION_ALIGNMENT) {
    return made(upstream_.allocate_sync(size, alignment), size);
  }

  void deallocate(cuda::stream_ref stream, void *start, std::size_t size,
                  std::size_t alignment = rmm::CUDA_ALLOCATION_ALIGNMENT) noexcept {
    upstream_.deallocate(stream, freed(start, size), size, alignment);
  }

  void deallocate_sync(void *start, std::size_t size, std::size_t alignment = rmm::CUDA_ALLOCATION_ALIGNMENT) noexcept {
    upstream_.deallocate_sync(freed(start, size), size, alignment);
  }

  bool operator==(const checked_resource &other) const noexcept { return upstream_ == other.upstream_; }
  bool operator!=(const checked_resource &other) const noexcept { return !(*this == other); }
  friend constexpr void get_property(const checked_resource &, cuda::mr::device_accessible) noexcept {}

private:
  static void *made(void *start, std::size_t size) {
    if (size) devsan_pool_alloc(start, size);
    return start;
  }

  static void *freed(void *start, std::size_t size) {
    if (size) devsan_pool_free(start);
    return start;
  }

  Upstream upstream_;
};

} // namespace devsan
