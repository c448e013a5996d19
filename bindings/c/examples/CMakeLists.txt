# The examples, as a project of their own that uses an installed Thymos.
cmake_minimum_required(VERSION 3.21)
project(thymos_examples C CXX)
find_package(thymos 0.1 REQUIRED)

add_executable(duel duel.c)
target_link_libraries(duel PRIVATE thymos::thymos)

add_executable(herd herd.cpp)
target_compile_features(herd PRIVATE cxx_std_11)
target_link_libraries(herd PRIVATE thymos::shared)
