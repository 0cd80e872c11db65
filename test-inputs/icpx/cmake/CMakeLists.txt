# A project that knows nothing of device-post-link.
cmake_minimum_required(VERSION 3.21)
project(libraries CXX)

add_library(archived STATIC archived.cpp)
target_compile_options(archived PRIVATE -fsycl)
target_link_options(archived INTERFACE -fsycl)

add_library(loaded SHARED loaded.cpp)
target_compile_options(loaded PRIVATE -fsycl)
target_link_options(loaded PRIVATE -fsycl)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE archived loaded)

add_executable(host_only host_only.cpp)
