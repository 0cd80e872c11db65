/* Part of loader.c: the call that registers SYCL images. The layer hooks the rest in libsycl. */

/* The start of `__tgt_device_image` in a SYCL wrapper object. */
typedef struct sycl_image {
  uint16_t version;
  uint8_t kind, format;
  const char *target, *compile_options, *link_options;
  const void *ranges[]; /* begin and end: of a manifest (before version 3), code, entries, properties */
} sycl_image;

typedef struct sycl_descriptor {
  uint16_t version, count;
  const sycl_image *images;
} sycl_descriptor;

WRAPPER(void, __sycl_register_lib, (const sycl_descriptor *descriptor)) {
  const sycl_image *image = descriptor->images;
  for (unsigned index = 0; index < descriptor->count && image->version <= 3; ++index) {
    const void *const *code = image->ranges + (image->version < 3 ? 2 : 0);
    note_image(code[0], code[1]);
    image = (const sycl_image *)(code + 6);
  }
  start();
  REAL(__sycl_register_lib)(descriptor);
}
