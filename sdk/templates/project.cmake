cmake_minimum_required(VERSION 4.4)
project(@NAME@ VERSION 0.1.0 LANGUAGES C CXX) # the kernel is also compiled as C++

find_package(gpubench 1 REQUIRED HINTS "@PREFIX@")

gpubench_add_plugin(@NAME@ SOURCES @SOURCE@ ITEM_KERNELS @KERNEL@.gbk)
