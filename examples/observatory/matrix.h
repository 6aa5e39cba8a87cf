/* Vectors, and 4x4 matrices in OpenGL's column order. Angles are in radians. */
#pragma once

typedef struct {
    float x, y, z;
} Vector;

typedef struct {
    float columns[4][4];
} Matrix;

typedef enum {
    AXIS_X,
    AXIS_Y,
    AXIS_Z
} Axis;

Vector vector_normalize(Vector vector);

/* The result applies `right` first. */
Matrix matrix_multiply(Matrix left, Matrix right);

/* Scales, and then moves to `position`. */
Matrix matrix_place(Vector position, Vector scale);

Matrix matrix_rotation(Axis axis, float angle);
Matrix matrix_look_at(Vector eye, Vector target);
Matrix matrix_perspective(float vertical_angle, float aspect, float near, float far);
