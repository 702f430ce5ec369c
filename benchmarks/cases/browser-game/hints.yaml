version: 1
hints:
  Nondeterminism in the Sim:
    signs:
    - Math.random
    - Date.now
    - performance.now
    - new Date(
    - getRandomValues
    - randomUUID
    - Phaser.Math.Between
    - Phaser.Math.FloatBetween
    - _.shuffle
    - _.sample
    - nanoid
    - setTimeout
    - setInterval
    - requestAnimationFrame
    - deltaTime
    - game.loop.delta
    - actualFps
    - hrtime
    examples:
    - 'src/sim/items.ts: const roll = Math.random() * total'
    - 'src/sim/boost.ts: if (Date.now() > kart.boostUntil) kart.boost = 0'
    - 'src/sim/step.ts: kart.x += kart.vx * deltaTime'
    - 'src/sim/bots.ts: const lane = Phaser.Math.Between(0, 2)'
    - 'src/sim/hazards.ts: setTimeout(() => respawn(kart), 2000)'
    - 'src/sim/grid.ts: crypto.getRandomValues(order)'
    fine:
    - const roll = world.rng.next()
    - if (world.tick > kart.boostUntilTick) kart.boost = 0
    - 'src/fx/smoke.ts: angle = Math.random() * Math.PI'
  Screen Flashes:
    signs:
    - camera.flash
    - cameras.main.flash
    - .flash(
    - flashEffect
    - strobe
    - screenFlash
    - flashScreen
    - whiteout
    - white flash
    - flash overlay
    - lightning flash
    - flicker
    - invert(
    - brightness(
    - '@keyframes flash'
    - '@keyframes blink'
    - reduceFlashing
    examples:
    - this.cameras.main.flash(120, 255, 255, 255)
    - 'this.tweens.add({ targets: whiteOverlay, alpha: 1, duration: 50, yoyo: true, repeat: 6 })'
    - 'canvas.style.filter = frame % 2 ? "invert(1)" : "none"'
    - if (settings.allowFlashes) strobe(scene)
    - Lightning lights up the entire screen three times in quick succession.
    - 'body.hit { animation: blink 0.1s infinite }'
    fine:
    - this.cameras.main.fadeOut(800)
    - sparks.explode(12, kart.x, kart.y)
    - kart.outline.setVisible(true)
  Player Chat:
    signs:
    - chat
    - ChatBox
    - sendMessage
    - chatInput
    - voice chat
    - getUserMedia
    - push-to-talk
    - livekit
    - agora
    - direct message
    - whisper
    - customName
    - nickname
    - displayName
    - profanity
    - bad-words
    - <textarea
    - player bio
    - clan tag
    examples:
    - socket.on("chat", (text) => io.to(room).emit("chat", text))
    - <input id="lobby-message" placeholder="Say something">
    - 'navigator.mediaDevices.getUserMedia({ audio: true })'
    - player.name = form.nickname.value
    - Let players leave a comment on a ghost.
    - npm install bad-words
    fine:
    - 'socket.emit("emote", { id: 4 })'
    - PHRASES.push("Good race!")
    - player.name = generateName(seed)
  Rubber-Banding:
    signs:
    - rubberBand
    - rubber-band
    - rubber_band
    - catchUp
    - catch-up
    - comeback
    - distanceToLeader
    - gapToLeader
    - distanceBehind
    - leaderPenalty
    - lastPlaceBoost
    - positionMultiplier
    - oddsByPosition
    - byRank
    - blue shell
    - dynamic difficulty
    - handicap
    - isLeading
    examples:
    - bot.maxSpeed *= 1 + distanceToLeader * 0.001
    - if (kart.position === 1) kart.grip *= 0.95
    - const table = ITEM_ODDS[kart.rank]
    - Karts in last place get stronger items.
    - if (bot.progress > player.progress) bot.throttle = 0.8
    - 'comebackBonus: 0.12'
    fine:
    - const skill = BOT_LEVELS[settings.difficulty]
    - hud.position.setText(ordinal(kart.rank))
    - const item = pick(ITEM_ODDS, world.rng)
  Game Portals:
    signs:
    - poki
    - PokiSDK
    - crazygames
    - kongregate
    - newgrounds
    - armorgames
    - coolmath
    - gamedistribution
    - gamepix
    - miniclip
    - y8.com
    - gamemonetize
    - addictinggames
    - frame-ancestors
    - X-Frame-Options
    - embed code
    - <iframe
    - non-exclusive licence
    - sitelock
    - host the game
    examples:
    - PokiSDK.gameplayStart()
    - npm install @crazygames/sdk
    - Yes, you may embed the game on your site.
    - Attached is the HTML5 zip for your catalogue.
    - 'Content-Security-Policy: frame-ancestors *'
    - Upload the build to Newgrounds.
    fine:
    - butler push dist turnip/karts:html5
    - Thanks, but we only publish on our own site and itch.io.
    - You are welcome to stream the game.
