# What every backend that compiles text shares.
add_backend_library(kernel_text source_map.cpp)
target_link_libraries(backend_kernel_text PUBLIC fmt::fmt)
