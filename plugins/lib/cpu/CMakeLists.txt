# What the two CPU backends share: everything but their threads.
add_backend_library(cpu processor.cpp session.cpp task.cpp)
target_link_libraries(backend_cpu PUBLIC backend_commands PkgConfig::hwloc)
