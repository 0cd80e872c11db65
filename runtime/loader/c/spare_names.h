/* Part of loader.c: the names and host addresses of spare kernels, and the table that owns them.
 *
 * `Spare` in the crate `runtime-abi` says what each kind is for. Every kernel is registered with
 * all their names. The runtime minds a name that its image lacks only when asked for that kernel. */

typedef enum variant {
  ORIGINAL,
  REGISTERS_64,
  REGISTERS_32,
  UNCHECKED,
  INDEPENDENT,
  BOUNDED,
  PROVED,
  VARIANT_COUNT
} variant;

static const char *const prefixes[VARIANT_COUNT] = {
    "", "__devsan_regs64_", "__devsan_regs32_", "__devsan_unchecked_", "__devsan_independent_",
    "__devsan_bounded_", "__devsan_proved_"};

/* The host address that a variant is registered under.
 *
 * It lies in the first eight bytes of the kernel's stub, so it is no other kernel's: a stub holds two
 * calls, and a linker's entry for one takes eight bytes or more. Stubs that a linker folds
 * are one kernel to the runtime already. The address must be readable, since the runtime takes one
 * that it does not know for a `cudaKernel_t`. */
static const void *stand_in(const void *kernel, variant which) {
  return (const char *)kernel + which;
}

enum { BUCKET_COUNT = 1021, REMEMBERED_DEVICES = 16 };

/* What a variant is like on one device. */
typedef struct limits {
  short most_threads; /* zero until it is known, and negative if there is no such variant */
  short registers;
  int most_shared;
} limits;

/* A kernel that was registered through this loader. */
typedef struct known_kernel {
  struct known_kernel *next;
  const void *kernel;
  bool is_sized; /* the program has asked how many of its blocks fit */
  limits limits[REMEMBERED_DEVICES][VARIANT_COUNT];
  char names[]; /* of each variant in turn; the runtime keeps pointers to them */
} known_kernel;

static known_kernel *known_kernels[BUCKET_COUNT];
static pthread_mutex_t known_kernels_mutex = PTHREAD_MUTEX_INITIALIZER; /* held across no call */

static known_kernel **bucket_of(const void *kernel) {
  return &known_kernels[(uintptr_t)kernel % BUCKET_COUNT];
}

/* Locks the table, and finds a kernel in it. Gives null for a kernel of another file. */
static known_kernel *lock_kernel(const void *kernel) {
  pthread_mutex_lock(&known_kernels_mutex);
  known_kernel *known = *bucket_of(kernel);
  while (known && known->kernel != kernel) known = known->next;
  return known;
}

static void unlock_kernel(void) { pthread_mutex_unlock(&known_kernels_mutex); }

/* Adds a kernel to the table, and points `names` at the name of each variant. */
static void add_kernel(const void *kernel, const char *name, char *names[VARIANT_COUNT]) {
  size_t size = sizeof(known_kernel);
  for (variant which = ORIGINAL; which < VARIANT_COUNT; ++which)
    size += strlen(prefixes[which]) + strlen(name) + 1;
  known_kernel *known = calloc(1, size);
  if (!known) stop("no memory is left to register the kernel %s\n", name);
  char *end = known->names;
  for (variant which = ORIGINAL; which < VARIANT_COUNT; ++which) {
    names[which] = end;
    end = stpcpy(stpcpy(end, prefixes[which]), name) + 1;
  }
  known->kernel = kernel;
  pthread_mutex_lock(&known_kernels_mutex);
  known->next = *bucket_of(kernel);
  *bucket_of(kernel) = known;
  pthread_mutex_unlock(&known_kernels_mutex);
}

/* Frees the table, once the file's images are unregistered. */
static void forget_kernels(void) {
  /* The holder may be a thread that a fork left behind. */
  if (pthread_mutex_trylock(&known_kernels_mutex)) return;
  for (int bucket = 0; bucket < BUCKET_COUNT; ++bucket)
    for (known_kernel *known; (known = known_kernels[bucket]); free(known))
      known_kernels[bucket] = known->next;
  pthread_mutex_unlock(&known_kernels_mutex);
}

static bool is_own_kernel(const void *kernel) {
  bool is_own = lock_kernel(kernel);
  unlock_kernel();
  return is_own;
}

/* Tells a stub, of any file, from a handle of the driver. */
static bool is_stub(const void *kernel) {
  Dl_info file;
  return is_own_kernel(kernel) || dladdr(kernel, &file);
}

/* The name that a shared runtime has for a kernel of another file, or null. */
static const char *foreign_name(const void *kernel) {
  if (!cudaFuncGetName) return NULL;
  const char *name;
  int pending = cudaPeekAtLastError();
  if (!cudaFuncGetName(&name, kernel)) return name;
  forget_error(pending);
  return NULL;
}

/* A copy of a kernel's symbol, or null. */
static char *symbol_of(const void *kernel) {
  known_kernel *known = lock_kernel(kernel);
  char *own = known ? strdup(known->names) : NULL;
  unlock_kernel();
  const char *foreign = known ? NULL : foreign_name(kernel);
  return foreign ? strdup(foreign) : own;
}

/* The kernel that the program knows, for an address that the runtime gave back. */
static const void *original_of(const void *address) {
  for (variant which = ORIGINAL; which < VARIANT_COUNT; ++which)
    if (is_own_kernel((const char *)address - which)) return (const char *)address - which;
  const char *name = address ? foreign_name(address) : NULL;
  for (variant which = REGISTERS_64; name && which < VARIANT_COUNT; ++which)
    if (!strncmp(name, prefixes[which], strlen(prefixes[which])) && is_stub(address))
      return (const char *)address - which;
  return address;
}
