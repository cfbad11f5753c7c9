cmake_minimum_required(VERSION 3.25)
project(picture LANGUAGES CXX)

find_package(Tellurion 0.1 REQUIRED)

add_executable(picture main.cpp)
target_link_libraries(picture PRIVATE Tellurion::Tellurion)
