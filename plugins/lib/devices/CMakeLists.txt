add_backend_library(devices)
target_link_libraries(backend_devices INTERFACE fmt::fmt)
