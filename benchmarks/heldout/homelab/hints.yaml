version: 1
hints:
  Exposing Services:
    signs:
    - port forward
    - port-forward
    - port_forward
    - upnp
    - upnpc
    - NAT-PMP
    - DNAT
    - dst-nat
    - src_dport
    - src=wan
    - DMZ
    - cloudflared
    - cloudflare tunnel
    - trycloudflare
    - ngrok
    - tailscale funnel
    - AllowFunnel
    - frpc
    - rathole
    - localtunnel
    - pangolin
    - ssh -R
    - duckdns
    - ddclient
    - Nabu Casa
    - remote_connect
    - publicly accessible
    examples:
    - Forward WAN 443 to 192.168.1.20.
    - upnpc -a 192.168.1.20 8096 8096 TCP
    - cloudflared tunnel route dns home photos.example.org
    - tailscale funnel 8123
    - iptables -t nat -A PREROUTING -i wan0 -p tcp --dport 443 -j DNAT --to 192.168.1.20
    - ssh -R 0.0.0.0:80:localhost:8096 vps
    - 'image: ngrok/ngrok'
    - 'action: cloud.remote_connect'
    fine:
    - tailscale serve 8123
    - 'ports: ["192.168.1.20:8096:8096"]'
    - Disable UPnP on the router.
    - ssh nas uptime
  Automatic Container Updates:
    signs:
    - watchtower
    - containrrr
    - ouroboros
    - :latest
    - :stable
    - :edge
    - :nightly
    - :main
    - :release
    - :dev
    - :rolling
    - 'pull_policy: always'
    - --pull always
    - compose pull
    - docker pull
    - podman auto-update
    - io.containers.autoupdate
    - AutoUpdate=
    - auto_update
    - auto-update
    - automerge
    - dockcheck
    - shepherd
    - wud.trigger
    - update.install
    examples:
    - 'image: containrrr/watchtower'
    - 'image: jellyfin/jellyfin:latest'
    - 0 4 * * * docker compose pull && docker compose up -d
    - 'image: ghcr.io/home-assistant/home-assistant:stable'
    - AutoUpdate=registry
    - 'image: eclipse-mosquitto'
    - '"automerge": true for docker images, deployed on merge'
    - A weekly timer that upgrades every stack.
    fine:
    - 'image: jellyfin/jellyfin:10.10.6'
    - diun.enable=true
    - apt install unattended-upgrades
    - 'restart: unless-stopped'
  Auto-Unlock:
    signs:
    - lock.unlock
    - lock.open
    - 'type: unlock'
    - '"UNLOCK"'
    - auto-unlock
    - auto_unlock
    - auto unlock
    - unlock on arrival
    - cover.open_cover
    - cover.toggle
    - garage_door
    - side_gate
    - gate_relay
    - zone.home
    - 'event: enter'
    - geofence
    - device_tracker
    - proximity
    - recognized_license_plate
    - license plate
    - face recognition
    - double-take
    - espresense
    - ibeacon
    - welcome home
    examples:
    - 'trigger: zone enter home, action: lock.unlock'
    - When person.me is home, cover.open_cover cover.garage_door
    - At 09:00 on Tuesdays unlock the front door for the cleaner.
    - If the plate matches, open the gate.
    - On face match publish UNLOCK to zigbee2mqtt/front_door/set
    - Enable auto unlock in the lock app.
    - When my phone joins the Wi-Fi, pulse the garage relay.
    - Beacon within two metres opens the latch.
    fine:
    - At 23:00 lock.lock the front door.
    - Notify on arrival with an Unlock button.
    - cover.open_cover cover.bedroom_blind at sunrise
    - Close the garage after ten minutes.
  Indoor Cameras:
    signs:
    - indoor camera
    - indoor cam
    - camera.living_room
    - camera.kitchen
    - camera.bedroom
    - camera.hallway
    - camera.nursery
    - camera.office
    - living_room_cam
    - kitchen_cam
    - cat cam
    - cat_cam
    - pet cam
    - nanny cam
    - baby monitor
    - esp32_camera
    - esp32cam
    - webcam
    - /dev/video
    - rtsp://
    - camera.snapshot
    - camera.record
    - getCamshot
    - motionDetection
    - tablet camera
    - vacuum camera
    examples:
    - 'cameras: living_room: ffmpeg: inputs: rtsp://192.168.30.14/stream'
    - 'camera.snapshot entity_id: camera.kitchen_tablet'
    - 'esp32_camera: name: Cat bowl'
    - Enable the video stream on the vacuum.
    - ffmpeg -i /dev/video0 hallway.mp4
    - Order a pan and tilt camera for the lounge.
    - Use the wall tablet front camera for motion.
    - go2rtc stream for the nursery
    fine:
    - 'camera.snapshot entity_id: camera.driveway'
    - Add an mmWave sensor to the living room.
    - Remove the kitchen camera.
    - Show the garden camera on the kitchen tablet.
  Battery Devices on Wi-Fi:
    signs:
    - deep_sleep
    - deep sleep
    - deepSleep
    - esp_deep_sleep
    - sleep_duration
    - run_duration
    - wakeup_pin
    - '18650'
    - LiPo
    - TP4056
    - CR123
    - battery powered
    - battery-powered
    - battery_voltage
    - Wi-Fi sensor
    - WiFi sensor
    - WiFi button
    - Wi-Fi leak
    - WiFi door
    - Shelly H&T
    - Shelly Flood
    - Shelly Button
    - Shelly Motion
    - Tuya WiFi
    - no hub required
    - FireBeetle
    - trigBoard
    examples:
    - 'deep_sleep: run_duration: 10s sleep_duration: 30min'
    - Order two Shelly Flood sensors.
    - WiFi door sensor, 2x AAA, no hub required
    - ESP.deepSleep(600e6);
    - ESP32 with an 18650 for the mailbox
    - Add a Tuya Wi-Fi temperature sensor to the basket.
    - 'platform: adc name: Battery voltage, wifi: fast_connect: true'
    - A coin cell Wi-Fi button by the bed.
    fine:
    - Order a Zigbee leak sensor, CR2032.
    - USB powered ESP32 Bluetooth proxy
    - Notify when any battery is under 20%.
    - Wi-Fi smart plug for the dehumidifier
