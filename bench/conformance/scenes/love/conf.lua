function love.conf(settings)
    settings.window.title = "Fireflies"
    settings.window.width = 640
    settings.window.height = 360
    settings.window.vsync = 0
    settings.modules.audio = false
    settings.modules.joystick = false
end
