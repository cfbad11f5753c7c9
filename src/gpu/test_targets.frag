#version 450

layout(constant_id = 4) const bool kDoubled = false;

layout(location = 0) out vec4 outColour;
layout(location = 1) out float outNumber;

void main() {
  outColour = vec4(1.0, 0.0, 0.0, 1.0);
  outNumber = kDoubled ? 5.0 : 2.5;
}
