# A toolchain: Clang 22 with the C++ library of the g++ on PATH.
set(CMAKE_C_COMPILER clang-22)
execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/clang-options" OUTPUT_VARIABLE options
                COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(options UNIX_COMMAND "${options}")
set(CMAKE_CXX_COMPILER clang++-22 -Qunused-arguments ${options})
