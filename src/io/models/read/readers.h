// The steps of reading a model. Each may throw Broken.
#pragma once

#include "assets/placement.h"
#include "io/models/read/map_maker.h"

namespace tellurion::models {

// Their meshes have one level, and a vertex that lacks a normal has a zero one.
assets::Model readGltf(Bytes file, ModelSource& source, MapMaker& maps);
assets::Model readObj(const Bytes& file, ModelSource& source, MapMaker& maps);

// Turns a frame that has y up and z ahead into the model's.
inline const glm::quat kFromYUp = glm::normalize(glm::quat(0, 0, 1, 1));

// Joins small pieces that share a material and never move apart. Every part stays.
void joinPieces(assets::Model& model);

// Adds coarser levels to a mesh that has one.
void addLevels(assets::Mesh& mesh, const assets::Material& material);

// Supplies missing normals, orders the triangles for the vertex cache and adds coarser levels.
void refine(assets::Mesh& mesh, const assets::Material& material);

}  // namespace tellurion::models
