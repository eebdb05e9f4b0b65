# Loading an API's library at run time.
add_backend_library(loader library.cpp)
target_link_libraries(backend_loader PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
