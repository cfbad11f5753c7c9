// Linked into every program of a sanitized build, so that only Tellurion's own faults are reported.
extern "C" {

// Vulkan's loader unloads drivers and layers. What their globals hold would then look leaked, and
// their names would be missing from reports.
int dlclose(void* /*library*/) {
  return 0;
}

const char* __lsan_default_suppressions() {
  return "leak:libdbus-1.so\n"
         "leak:libicuuc.so\n"
         "leak:libgdal.so\n"
         "leak:libVkLayer_khronos_validation.so\n"
         "leak:libvulkan_lvp.so\n";
}

// The sanitizer guesses the bounds of a loaded library's thread-local storage from its address, and
// its leak check can crash on a wrong guess.
const char* __lsan_default_options() {
  return "print_suppressions=0:intercept_tls_get_addr=0";
}

// These are not instrumented, so the atomics that order their own threads cannot be seen. GDAL
// takes two of its own locks in both orders as it registers drivers.
const char* __tsan_default_suppressions() {
  return "race:libvulkan_lvp.so\n"
         "race:libVkLayer_khronos_validation.so\n"
         "deadlock:libgdal.so\n"
         "race:libQt6\n"
         "race:libdbus-1.so\n"
         "race:libglib-2.0.so\n";
}
}
