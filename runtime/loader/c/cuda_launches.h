/* Part of loader.c: the CUDA runtime's launches, and the occupancy calls that programs size them by. */

#define LAUNCH_PARAMETERS \
  (const void *kernel, dim3 grid, dim3 block, void **values, size_t shared, void *stream)

#define LAUNCHES(name, mode, ordinary, named)                                                           \
  WRAPPER(int, name, LAUNCH_PARAMETERS) {                                                               \
    devsan_arguments room;                                                                              \
    choice chosen = bind(demand_of(kernel, grid, block, shared, mode), &values, named(stream), &room);  \
    return (chosen.is_made_ordinary ? REAL(ordinary) : REAL(name))(chosen.kernel, grid, block, values,  \
                                                                   shared, stream);                     \
  }

LAUNCHES(cudaLaunchKernel, ORDINARY, cudaLaunchKernel, LEGACY)
LAUNCHES(cudaLaunchKernel_ptsz, ORDINARY, cudaLaunchKernel_ptsz, PER_THREAD)
LAUNCHES(cudaLaunchCooperativeKernel, COOPERATIVE, cudaLaunchKernel, LEGACY)
LAUNCHES(cudaLaunchCooperativeKernel_ptsz, COOPERATIVE, cudaLaunchKernel_ptsz, PER_THREAD)

/* The stubs of CUDA 13 launch a handle, which they ask for once. Here a kernel's handle is its stub. */

WRAPPER(int, __cudaGetKernel, (const void **handle, const void *kernel)) {
  if (!uses_spares()) return REAL(__cudaGetKernel)(handle, kernel);
  *handle = kernel;
  return 0;
}

#define LAUNCHES_HANDLE(name, ordinary)                                                                \
  WRAPPER(int, name, LAUNCH_PARAMETERS) {                                                              \
    return (uses_spares() ? __wrap_##ordinary : REAL(name))(kernel, grid, block, values, shared, stream); \
  }

LAUNCHES_HANDLE(__cudaLaunchKernel, cudaLaunchKernel)
LAUNCHES_HANDLE(__cudaLaunchKernel_ptsz, cudaLaunchKernel_ptsz)

/* More attributes than there are kinds of them. */
enum { MOST_ATTRIBUTES = 64 };

static demand demand_of_config(const launch_config *config, const void *kernel) {
  demand demand = demand_of(kernel, config->grid, config->block, config->shared, ORDINARY);
  launch_mode cooperative = config->attribute_count <= MOST_ATTRIBUTES ? COOPERATIVE : ALWAYS_COOPERATIVE;
  for (unsigned index = 0; config->attributes && index < config->attribute_count; ++index) {
    const launch_attribute *attribute = &config->attributes[index];
    if (attribute->id == ATTRIBUTE_COOPERATIVE) demand.mode = attribute->value.cooperative ? cooperative : ORDINARY;
    demand.has_clusters |= attribute->id == ATTRIBUTE_CLUSTER;
  }
  return demand;
}

static int launch_with_config(int (*launch)(const launch_config *, const void *, void **),
                              const launch_config *config, const void *kernel, void **values, void *stream) {
  devsan_arguments room;
  choice chosen = bind(demand_of_config(config, kernel), &values, stream, &room);
  if (!chosen.is_made_ordinary) return launch(config, chosen.kernel, values);

  launch_attribute attributes[config->attribute_count];
  memcpy(attributes, config->attributes, sizeof attributes);
  for (unsigned index = 0; index < config->attribute_count; ++index)
    if (attributes[index].id == ATTRIBUTE_COOPERATIVE) attributes[index].value.cooperative = 0;
  launch_config ordinary = *config;
  ordinary.attributes = attributes;
  int status = launch(&ordinary, chosen.kernel, values);
  /* The runtime answers in some attributes, as with the handle of a device-updatable node. */
  for (unsigned index = 0; index < config->attribute_count; ++index)
    if (attributes[index].id != ATTRIBUTE_COOPERATIVE &&
        memcmp(&attributes[index], &config->attributes[index], sizeof *attributes))
      config->attributes[index] = attributes[index];
  return status;
}

#define LAUNCHES_WITH_CONFIG(name, named)                                                 \
  WRAPPER(int, name, (const launch_config *config, const void *kernel, void **values)) {  \
    if (!config) return REAL(name)(config, kernel, values);                               \
    return launch_with_config(REAL(name), config, kernel, values, named(config->stream)); \
  }

LAUNCHES_WITH_CONFIG(cudaLaunchKernelExC, LEGACY)
LAUNCHES_WITH_CONFIG(cudaLaunchKernelExC_ptsz, PER_THREAD)

/* The answer is for the variant that would run such blocks, so it is not 0 where a spare fits. */
#define OCCUPANCY(name, threads, parameters, arguments) \
  WRAPPER(int, name, parameters) {                      \
    kernel = choose_for_block(kernel, threads);         \
    return REAL(name) arguments;                        \
  }

#define CLUSTER_OCCUPANCY(name)                                           \
  OCCUPANCY(name, config ? volume(config->block) : 0,                     \
            (int *out, const void *kernel, const launch_config *config), (out, kernel, config))

OCCUPANCY(cudaOccupancyMaxActiveBlocksPerMultiprocessor, (uint64_t)threads,
          (int *out, const void *kernel, int threads, size_t shared), (out, kernel, threads, shared))
OCCUPANCY(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, (uint64_t)threads,
          (int *out, const void *kernel, int threads, size_t shared, unsigned flags),
          (out, kernel, threads, shared, flags))
OCCUPANCY(cudaOccupancyAvailableDynamicSMemPerBlock, (uint64_t)threads,
          (size_t *out, const void *kernel, int blocks, int threads), (out, kernel, blocks, threads))
CLUSTER_OCCUPANCY(cudaOccupancyMaxActiveClusters)
CLUSTER_OCCUPANCY(cudaOccupancyMaxPotentialClusterSize)
