// Changes to a path's keys that keep their times rising from 0. The path then ends at its last key.
#pragma once

#include "scene/film.h"

namespace tellurion::viewer {

// A few seconds after the key before it. Later keys make room.
void insertKey(scene::Shot& shot, std::size_t index, scene::CameraKey key);

// Not the only one. Later keys close the gap.
void removeKey(scene::Shot& shot, std::size_t index);

// Later keys move with it. It stays after the one before.
void retimeKey(scene::Shot& shot, std::size_t index, scene::Seconds at);

// They take each other's times.
void swapKeys(scene::Shot& shot, std::size_t a, std::size_t b);

}  // namespace tellurion::viewer
