/* Part of loader.c: picks the variant of a kernel that a launch has the registers for.
 *
 * The choice comes before the launch, since a launch that fails would end a stream's capture. */

/* A multiprocessor has 65,536 registers, and a thread at most 255. */
enum { ALWAYS_FITS = 256, LARGEST_BLOCK = 1024 };

/* A kernel with checks keeps about 20 registers for its reports. So a spare with up to 16 fewer
 * spills little in the code that runs. No spare of that kind has fewer than 40. */
enum { IDLE_REGISTERS = 16, LEAST_CAP = 40 };

typedef enum launch_mode {
  ORDINARY,
  COOPERATIVE,
  ALWAYS_COOPERATIVE, /* where the caller has no way to make it ordinary */
} launch_mode;

/* What a launch asks of a device. */
typedef struct demand {
  const void *kernel;
  dim3 grid, block;
  uint64_t blocks, threads;
  size_t shared;
  launch_mode mode;
  bool has_clusters;
  variant lead; /* what runs if it fits: the kernel, or its twin */
} demand;

typedef struct choice {
  const void *kernel;
  bool is_made_ordinary;
} choice;

/* The product of the three sizes, or the largest number if it is beyond any launch that matters. */
static uint64_t volume(dim3 size) {
  uint64_t area = (uint64_t)size.x * size.y;
  return area >> 32 ? UINT64_MAX : area * size.z;
}

/* Whether a variant exists and can run the launch. It is then ready for it. */
static bool fits(const demand *demand, variant which, bool is_cooperative, int device) {
  int threads = (int)demand->threads;
  if (limits_of(demand->kernel, which, device).most_threads < threads) return false;
  const void *address = stand_in(demand->kernel, which);
  if (which != ORIGINAL && (which < BOUNDED || is_cooperative)) copy_settings(demand->kernel, address);
  if (!is_cooperative) return true;
  int64_t room = resident_blocks(address, threads, demand->shared, device);
  return room > 0 && demand->blocks <= (uint64_t)room;
}

/* Whether a cooperative launch may be made as an ordinary one. The marker is an empty kernel, so a
 * grid that is too large for it is too large for the plain build as well, and must fail. */
static bool may_be_ordinary(const demand *demand, int device) {
  if (demand->mode != COOPERATIVE ||
      limits_of(demand->kernel, INDEPENDENT, device).most_threads < 0)
    return false;
  const void *marker = stand_in(demand->kernel, INDEPENDENT);
  int64_t room = resident_blocks(marker, (int)demand->threads, 0, device);
  return room > 0 && demand->blocks <= (uint64_t)room;
}

/* Looks for the first of some variants that fits: the launch as it is, then an ordinary one. */
static bool choose_among(const demand *demand, const variant *some, int count, int device, choice *out) {
  for (int pass = 0; pass < 2; ++pass) {
    if (pass && !may_be_ordinary(demand, device)) break;
    for (const variant *which = some; which < some + count; ++which)
      if (fits(demand, *which, !pass && demand->mode != ORDINARY, device)) {
        *out = (choice){stand_in(demand->kernel, *which), pass};
        return true;
      }
  }
  return false;
}

/* Whether an ordinary launch that fits the kernel gains by a spare. Large blocks lose their room on
 * a multiprocessor in large steps, and a grid that needs it then takes two turns in place of one. */
static bool gains_by_spare(const demand *demand, int device) {
  int own = limits_of(demand->kernel, demand->lead, device).registers, threads = (int)demand->threads;
  if (demand->mode != ORDINARY || demand->blocks <= 1 || own <= LEAST_CAP) return false;
  int fewer = limits_of(demand->kernel, REGISTERS_64, device).registers;
  if (fewer >= own || fewer < own - IDLE_REGISTERS) return false;
  int64_t room = resident_blocks(stand_in(demand->kernel, demand->lead), threads, demand->shared, device);
  return room > 0 && demand->blocks > (uint64_t)room && fits(demand, REGISTERS_64, false, device) &&
         resident_blocks(stand_in(demand->kernel, REGISTERS_64), threads, demand->shared, device) > room;
}

/* Whether this file has spares, and a runtime with all that it takes to choose. */
static bool uses_spares(void) {
  return sanitized && hooked && cudaPeekAtLastError && cudaGetLastError && cudaGetDevice &&
         cudaSetDevice && cudaDeviceGetAttribute && __real_cudaFuncGetAttributes &&
         __real_cudaFuncSetAttribute && __real_cudaGetFuncBySymbol &&
         __real_cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags;
}

/* Whether a kernel has a variant, which is then loaded. */
static bool has_variant(const void *kernel, variant which) {
  int device = kernel && uses_spares() ? current_device() : -1;
  return device >= 0 && limits_of(kernel, which, device).most_threads > 0;
}

/* The kernel's twin if it has one, or else the kernel. */
static variant lead_of(const void *kernel) { return has_variant(kernel, BOUNDED) ? BOUNDED : ORIGINAL; }

/* Whether a variant has less dynamic shared memory than a launch needs, as when the driver has set that. */
static bool lacks_shared(const void *kernel, variant which, size_t shared) {
  return shared && shared > (size_t)limits_of(kernel, which, current_device()).most_shared;
}

/* If nothing fits, this gives the launch as it is, for the runtime to refuse. */
static choice choose(const demand *demand) {
  const void *lead = stand_in(demand->kernel, demand->lead);
  choice chosen = {lead, false};
  uint64_t fewest = demand->mode == ORDINARY ? ALWAYS_FITS + 1 : 1;
  if (demand->threads < fewest || demand->threads > LARGEST_BLOCK || !demand->kernel || !uses_spares())
    return chosen;
  int device = current_device();
  if (device < 0) return chosen;
  /* Beside a twin, the kernel itself lacks some checks, and so may have fewer registers. */
  const variant checked[] = {demand->lead, REGISTERS_64, REGISTERS_32}, others[] = {ORIGINAL, UNCHECKED};
  if (!choose_among(demand, checked, 3, device, &chosen))
    choose_among(demand, others, 2, device, &chosen);
  else if (chosen.kernel == lead && gains_by_spare(demand, device))
    chosen.kernel = stand_in(demand->kernel, REGISTERS_64);
  return chosen;
}

/* The choice for a launch or a graph's node, which will run. */
static choice choose_to_run(const demand *demand) {
  choice chosen = choose(demand);
  if (chosen.kernel == stand_in(demand->kernel, UNCHECKED)) warn_unchecked(demand->kernel);
  return chosen;
}

/* The variant that answers for such blocks, with the kernel's settings. Where it can, that is the
 * kernel itself, which is nearest to the plain build's. */
static const void *choose_for_block(const void *kernel, uint64_t threads) {
  known_kernel *known = lock_kernel(kernel);
  if (known) known->is_sized = true;
  unlock_kernel();
  return choose(&(demand){.kernel = kernel, .threads = threads}).kernel;
}

/* Whether an ordinary launch counts on all its blocks running at once, as the kernel itself would let them. */
static bool must_be_resident(const demand *demand, int device) {
  known_kernel *known = lock_kernel(demand->kernel);
  bool is_sized = known && known->is_sized;
  unlock_kernel();
  return is_sized && demand->threads <= LARGEST_BLOCK &&
         limits_of(demand->kernel, REGISTERS_32, device).most_threads > 0 && fits(demand, ORIGINAL, true, device);
}

static demand demand_of(const void *kernel, dim3 grid, dim3 block, size_t shared, launch_mode mode) {
  return (demand){kernel, grid, block, volume(grid), volume(block), shared, mode, false, ORIGINAL};
}
