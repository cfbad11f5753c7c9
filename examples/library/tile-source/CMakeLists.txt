cmake_minimum_required(VERSION 3.25)
project(tile-source LANGUAGES CXX)

find_package(Tellurion 0.1 REQUIRED)

add_executable(tile-source main.cpp)
target_link_libraries(tile-source PRIVATE Tellurion::Tellurion)
