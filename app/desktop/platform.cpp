#include "platform.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <stdexcept>

#include "model/typeable.hpp"

namespace certiplot::desktop {
namespace {

using Kind = Event::Kind;

Platform& owner(GLFWwindow* window) { return *static_cast<Platform*>(glfwGetWindowUserPointer(window)); }

[[noreturn]] void give_up(const std::string& what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = what + (cause != nullptr ? std::string(" (") + cause + ")" : "");
  glfwTerminate();
  throw std::runtime_error(message + ". certiplot-cli works without.");
}

Size screen_size() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  return mode != nullptr ? Size{mode->width, mode->height} : Size{1280, 720};
}

int modifier_of(int key) {
  constexpr int bits[] = {GLFW_MOD_SHIFT, GLFW_MOD_CONTROL, GLFW_MOD_ALT, GLFW_MOD_SUPER};
  return key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER ? bits[(key - GLFW_KEY_LEFT_SHIFT) % 4]
                                                                   : 0;
}

/// GLFW numbers keys by their place on an American keyboard, while shortcuts go by what is printed on them.
int as_labelled(int key, int scancode) {
  const char* label = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, scancode) : nullptr;
  const bool is_digit = key >= GLFW_KEY_0 && key <= GLFW_KEY_9;
  if (label == nullptr || label[0] == 0 || label[1] != 0 || (is_digit && label[0] != '-')) return key;
  return std::toupper(static_cast<unsigned char>(label[0]));
}

}  // namespace

Platform::Platform(std::optional<Size> size, bool wait_for_refresh) {
  if (glfwInit() == GLFW_FALSE) give_up("cannot reach a display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "certiplot");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "certiplot");
  const Size screen = screen_size();
  shorter_screen_side_ = std::min(screen.width, screen.height);
  const Size chosen = size.value_or(Size{std::min(screen.width, std::max(screen.width * 4 / 5, 1280)),
                                         std::min(screen.height, std::max(screen.height * 4 / 5, 720))});
  // 4.3 has compute shaders, which some drivers offer only when asked for that version.
  for (int major = 4; major >= 3 && window_ == nullptr; --major) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
    window_ = glfwCreateWindow(chosen.width, chosen.height, "certiplot", nullptr, nullptr);
  }
  hidden_ = window_ != nullptr ? glfwCreateWindow(1, 1, "certiplot", nullptr, window_) : nullptr;
  if (hidden_ == nullptr) give_up("cannot open a window with OpenGL 3.3");

  glfwSetWindowSizeLimits(window_, std::min(chosen.width, 640), std::min(chosen.height, 400), GLFW_DONT_CARE,
                          GLFW_DONT_CARE);
  cursors_ = {glfwCreateStandardCursor(GLFW_IBEAM_CURSOR), glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR),
              glfwCreateStandardCursor(GLFW_HAND_CURSOR)};
  listen();
  glfwShowWindow(window_);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(wait_for_refresh ? 1 : 0);
}

Platform::~Platform() { glfwTerminate(); }

void Platform::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwGetFramebufferSize(window_, &size_.width, &size_.height);
  glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int width, int height) {
    owner(window).size_ = {width, height};
  });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    int width = 0;
    glfwGetWindowSize(window, &width, nullptr);
    const double density = static_cast<double>(owner(window).size().width) / std::max(width, 1);
    owner(window).input.push(
        {Kind::move, 0, 0, static_cast<float>(x * density), static_cast<float>(y * density)});
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
    const auto is_held = [&](int button) { return glfwGetMouseButton(window, button) == GLFW_PRESS; };
    if (entered == GLFW_FALSE && !is_held(0) && !is_held(1) && !is_held(2)) {
      owner(window).input.push({Kind::move, 0, 0, -FLT_MAX, -FLT_MAX});
    }
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    owner(window).input.push({action == GLFW_PRESS ? Kind::press : Kind::release, button, modifiers});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner(window).input.push({Kind::wheel, 0, 0, static_cast<float>(x), static_cast<float>(y)});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    owner(window).take_key(key, scancode, action, modifiers);
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    owner(window).input.push({Kind::character, static_cast<int>(character)});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    owner(window).dropped.assign(paths, paths + count);
  });
  glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { owner(window).asked_to_close = true; });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { owner(window).exposed = true; });
}

void Platform::take_key(int key, int scancode, int action, int modifiers) {
  // X reports the modifiers as they were before the event.
  if (const int bit = modifier_of(key); bit != 0) {
    return input.push({Kind::modifiers, 0, action == GLFW_RELEASE ? modifiers & ~bit : modifiers | bit});
  }
  if (action == GLFW_RELEASE || key == GLFW_KEY_UNKNOWN) return;
  if (key == GLFW_KEY_PAUSE) return input.push({Kind::fence});
  const bool is_text = key < GLFW_KEY_ESCAPE || (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_ADD);
  if (is_text && (modifiers & GLFW_MOD_CONTROL) == 0) return;
  input.push({action == GLFW_REPEAT ? Kind::repeat : Kind::key, as_labelled(key, scancode), modifiers});
}

void Platform::connect_toolkit() {
  map_keys();
  ImGuiIO& io = ImGui::GetIO();
  io.ClipboardUserData = &clipboard_;
  io.GetClipboardTextFn = [](void* storage) {
    const char* text = glfwGetClipboardString(nullptr);
    return static_cast<std::string*>(storage)->assign(typeable(text != nullptr ? text : "")).c_str();
  };
  io.SetClipboardTextFn = [](void*, const char* text) { glfwSetClipboardString(nullptr, text); };
}

void Platform::wait(std::optional<double> seconds) {
  if (!seconds) return glfwWaitEvents();
  *seconds > 0 ? glfwWaitEventsTimeout(*seconds) : glfwPollEvents();
}

void Platform::wake() { glfwPostEmptyEvent(); }

void Platform::hold_second_context(bool hold) const { glfwMakeContextCurrent(hold ? hidden_ : nullptr); }

Place Platform::corner() const {
  int x = 0;
  int y = 0;
  glfwGetWindowPos(window_, &x, &y);
  return {static_cast<double>(x), static_cast<double>(y)};
}

float Platform::scale() const {
  float stated = 1;
  glfwGetWindowContentScale(window_, &stated, nullptr);
  if (stated == 1 && shorter_screen_side_ >= 2000) return 2;
  return std::clamp(std::round(stated * 4) / 4, 1.F, 4.F);
}

void Platform::show_cursor(int imgui_cursor) {
  GLFWcursor* cursor = imgui_cursor == ImGuiMouseCursor_TextInput  ? cursors_[0]
                       : imgui_cursor == ImGuiMouseCursor_ResizeEW ? cursors_[1]
                       : imgui_cursor == ImGuiMouseCursor_Hand     ? cursors_[2]
                                                                   : nullptr;
  if (std::exchange(cursor_, cursor) != cursor) glfwSetCursor(window_, cursor);
}

void Platform::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Platform::present() { glfwSwapBuffers(window_); }

}  // namespace certiplot::desktop
