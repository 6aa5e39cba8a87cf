#include "matrix.h"

#include <math.h>

static float dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vector vector_normalize(Vector vector)
{
    float length = sqrtf(dot(vector, vector));
    return (Vector){vector.x / length, vector.y / length, vector.z / length};
}

Matrix matrix_multiply(Matrix left, Matrix right)
{
    Matrix product = {0};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            for (int term = 0; term < 4; term++)
                product.columns[column][row] +=
                    left.columns[term][row] * right.columns[column][term];
    return product;
}

Matrix matrix_place(Vector position, Vector scale)
{
    return (Matrix){{
        {scale.x, 0, 0, 0},
        {0, scale.y, 0, 0},
        {0, 0, scale.z, 0},
        {position.x, position.y, position.z, 1},
    }};
}

Matrix matrix_rotation(Axis axis, float angle)
{
    unsigned from = (axis + 1) % 3;
    unsigned to = (axis + 2) % 3;
    Matrix rotation = matrix_place((Vector){0, 0, 0}, (Vector){1, 1, 1});
    rotation.columns[from][from] = rotation.columns[to][to] = cosf(angle);
    rotation.columns[from][to] = sinf(angle);
    rotation.columns[to][from] = -sinf(angle);
    return rotation;
}

Matrix matrix_look_at(Vector eye, Vector target)
{
    Vector back = vector_normalize((Vector){eye.x - target.x, eye.y - target.y, eye.z - target.z});
    Vector right = vector_normalize(cross((Vector){0, 1, 0}, back));
    Vector up = cross(back, right);
    return (Matrix){{
        {right.x, up.x, back.x, 0},
        {right.y, up.y, back.y, 0},
        {right.z, up.z, back.z, 0},
        {-dot(right, eye), -dot(up, eye), -dot(back, eye), 1},
    }};
}

Matrix matrix_perspective(float vertical_angle, float aspect, float near, float far)
{
    float focal_length = 1 / tanf(vertical_angle / 2);
    return (Matrix){{
        {focal_length / aspect, 0, 0, 0},
        {0, focal_length, 0, 0},
        {0, 0, (far + near) / (near - far), -1},
        {0, 0, 2 * far * near / (near - far), 0},
    }};
}
