// Included by mirror.cl, mirror.comp and mirror.cu. FACTOR is a constant and BIAS an option.
#ifndef MIRROR_INC
#define MIRROR_INC

struct mirror_settings {
  int count;
  float scale;
  int offset;
};

#define ADJUST(value, settings) \
  ((value) * settings.scale + settings.offset * FACTOR + BIAS)

#endif
