#pragma once

/*
 * One small GL and GLES program that links to neither. Each loader differs only in how it finds the
 * functions, so they all draw the same frames.
 */

#define PICTURE_SIZE 64

// clang-format off
#define PICTURE_GL_FUNCTIONS(X) \
    X(glAttachShader) X(glBindAttribLocation) X(glClear) X(glClearColor) X(glCompileShader) \
    X(glCreateProgram) X(glCreateShader) X(glDrawArrays) X(glEnableVertexAttribArray) \
    X(glGetError) X(glLinkProgram) X(glReadPixels) X(glShaderSource) X(glUseProgram) \
    X(glVertexAttribPointer)

#define PICTURE_GLX_FUNCTIONS(X) \
    X(glXChooseVisual) X(glXCreateContext) X(glXDestroyContext) X(glXMakeCurrent) X(glXSwapBuffers)

#define PICTURE_EGL_FUNCTIONS(X) \
    X(eglBindAPI) X(eglChooseConfig) X(eglCreateContext) X(eglCreateWindowSurface) \
    X(eglGetConfigAttrib) X(eglGetDisplay) X(eglInitialize) X(eglMakeCurrent) X(eglSwapBuffers)
// clang-format on

/* With these, a list above becomes a struct of typed pointers, and the code that fills it. */
#define PICTURE_MEMBER(name) __typeof__(name) *(name);
#define PICTURE_LOOK_UP(name) REQUIRE(functions.name = look_up(#name));

typedef void *picture_look_up(const char *name);

/* Draws the frames that the options ask for, in the context that is current. */
void picture_run(picture_look_up *look_up, void (*swap)(void));

/* These make an X11 window and a context first. EGL makes GLES unless --api is "legacy". */
void picture_run_with_glx(picture_look_up *look_up);
void picture_run_with_egl(picture_look_up *look_up);
