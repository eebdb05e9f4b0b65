# Placing the threads of drivers that run on the processor.
add_backend_library(threads driver_threads.cpp)
target_link_libraries(backend_threads PRIVATE PkgConfig::hwloc)
