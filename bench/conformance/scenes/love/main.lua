-- A game that plays itself: a net chases fireflies. It uses what LÖVE games commonly do: streamed
-- shapes, a sprite batch, text, a stencil, a shader, and a canvas that lasts from frame to frame.

local graphics = love.graphics
local width, height = 640, 360
local random = love.math.newRandomGenerator(1)
local flies, net, score, frame = {}, { x = width / 2, y = height / 2 }, 0, 0
local trails, sprites, vignette

local function new_fly()
    return { x = random:random(width), y = random:random(height), heading = random:random(628) }
end

function love.load()
    local glow = love.image.newImageData(16, 16)
    glow:mapPixel(function(x, y)
        return 1, 0.9, 0.4, math.max(0, 1 - ((x - 7.5) ^ 2 + (y - 7.5) ^ 2) / 56) ^ 2
    end)
    sprites = graphics.newSpriteBatch(graphics.newImage(glow), 80, "stream")
    trails = graphics.newCanvas()
    vignette = graphics.newShader([[
        vec4 effect(vec4 tint, Image image, vec2 place, vec2 pixel) {
            return Texel(image, place) * tint * (1.2 - distance(place, vec2(0.5)));
        }
    ]])
    for index = 1, 80 do
        flies[index] = new_fly()
    end
end

function love.update()
    frame = frame + 1
    net.x = net.x + (flies[1].x - net.x) * 0.05
    net.y = net.y + (flies[1].y - net.y) * 0.05
    sprites:clear()
    for index, fly in ipairs(flies) do
        fly.heading = fly.heading + random:randomNormal(0.15)
        fly.x = (fly.x + math.cos(fly.heading)) % width
        fly.y = (fly.y + math.sin(fly.heading)) % height
        sprites:add(fly.x - 8, fly.y - 8)
        if (fly.x - net.x) ^ 2 + (fly.y - net.y) ^ 2 < 600 then
            flies[index], score = new_fly(), score + 1
        end
    end
end

local function draw_trails()
    graphics.setColor(0.02, 0.05, 0.12, 0.1)
    graphics.rectangle("fill", 0, 0, width, height)
    graphics.setColor(1, 1, 1)
    graphics.draw(sprites)
end

local function draw_reeds()
    graphics.setColor(0.1, 0.35, 0.25)
    for reed = 0, 31 do
        graphics.setScissor(reed * 20 - 10, 0, 40, height)
        local tip = reed * 20 + 10 + 8 * math.sin(frame / 30 + reed)
        graphics.polygon("fill", reed * 20, height, reed * 20 + 12, height, tip, 270 + reed % 5 * 9)
    end
    graphics.setScissor()
end

local function draw_net()
    graphics.stencil(function() graphics.circle("fill", net.x, net.y, 25) end)
    graphics.setStencilTest("greater", 0)
    graphics.setColor(0.7, 0.9, 1)
    for offset = -24, 24, 6 do
        graphics.line(net.x + offset, 0, net.x + offset, height)
        graphics.line(0, net.y + offset, width, net.y + offset)
    end
    graphics.setStencilTest()
end

function love.draw()
    trails:renderTo(draw_trails)
    graphics.setShader(vignette)
    graphics.draw(trails)
    graphics.setShader()
    draw_reeds()
    draw_net()
    graphics.print("Caught: " .. score, 12, 10)
end
