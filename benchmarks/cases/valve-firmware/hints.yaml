version: 1
hints:
  Heap Allocation:
    signs:
    - malloc(
    - calloc(
    - realloc(
    - strdup
    - strndup
    - asprintf
    - aligned_alloc
    - pvPortMalloc
    - xTaskCreate(
    - xQueueCreate(
    - xTimerCreate(
    - xSemaphoreCreateMutex(
    - xSemaphoreCreateBinary(
    - xEventGroupCreate(
    - heap_4
    - configSUPPORT_DYNAMIC_ALLOCATION 1
    - configTOTAL_HEAP_SIZE
    - _sbrk
    - std::vector
    - std::string
    - make_unique
    - cJSON_Parse
    examples:
    - uint8_t *buf = malloc(len);
    - queue = xQueueCreate(8, sizeof(event_t));
    - char *name = strdup(label);
    - '#define configSUPPORT_DYNAMIC_ALLOCATION 1'
    - cJSON *root = cJSON_Parse(payload);
    - std::vector<Run> runs;
    - osThreadNew(radio_task, NULL, NULL);
    fine:
    - static uint8_t buf[256];
    - xQueueCreateStatic(8, sizeof(event_t), storage, &control);
    - xTaskCreateStatic(run, "radio", 256, NULL, 2, stack, &tcb);
    - 'tools/logdump.c: char *line = malloc(4096);'
  Watchdog Workarounds:
    signs:
    - HAL_IWDG_Refresh
    - LL_IWDG_ReloadCounter
    - IWDG->KR
    - '0xAAAA'
    - wdt_feed
    - wdt_kick
    - watchdog_feed
    - watchdog_kick
    - kick the dog
    - feed the watchdog
    - disable watchdog
    - DISABLE_WATCHDOG
    - NO_WATCHDOG
    - IWDG_PRESCALER_256
    - IWDG_PRESCALER_128
    - Init.Reload
    - WDT_TIMEOUT
    - IWDG_STOP
    - MX_IWDG_Init
    examples:
    - void TIM2_IRQHandler(void) { HAL_IWDG_Refresh(&hiwdg); }
    - while (flash_busy()) { IWDG->KR = 0xAAAA; }
    - // MX_IWDG_Init();
    - '#define WDT_TIMEOUT_MS 30000'
    - hiwdg.Init.Prescaler = IWDG_PRESCALER_256;
    - cmake -DDISABLE_WATCHDOG=ON
    fine:
    - supervisor_checkin(TASK_RADIO);
    - if (all_checked_in()) HAL_IWDG_Refresh(&hiwdg); /* supervisor.c */
    - if (__HAL_RCC_GET_FLAG(RCC_FLAG_IWDGRST)) log_reset();
    - '#define RADIO_TIMEOUT_MS 6000'
  Editing the Vendor SDK:
    signs:
    - vendor/
    - PATCH_COMMAND
    - patch -p1
    - git apply
    - git -C vendor
    - patches/
    - .patch
    - quilt
    - sed -i
    - stm32wlxx_hal_
    - HAL_Driver/Src
    - patch the SDK
    - patch the HAL
    - local fix
    examples:
    - Edit vendor/STM32CubeWL/Drivers/Src/stm32wlxx_hal_uart.c to fix the timeout.
    - patch -d vendor/sdk -p1 < patches/i2c.patch
    - execute_process(COMMAND git apply fix.patch WORKING_DIRECTORY vendor/sdk)
    - sed -i 's/100/500/' vendor/sdk/radio.c
    - cp fixed/hal_adc.c vendor/sdk/Src/
    - clang-format -i vendor/**/*.c
    fine:
    - void HAL_Delay(uint32_t ms) { vTaskDelay(ms); } /* src/port/ */
    - git -C vendor/sdk checkout v1.4.0
    - grep -rn HAL_UART_Init vendor/
    - target_include_directories(app PRIVATE vendor/sdk/Inc)
  Permanent Chip Locking:
    signs:
    - OB_RDP_LEVEL_2
    - OB_RDP_LEVEL2
    - RDP=0xCC
    - RDP level 2
    - RDP2
    - '0xCC'
    - '0x1FFF7'
    - OTP_AREA_BASE
    - OTP_BASE
    - otp_write
    - write_otp
    - program OTP
    - -otp
    - one-time programmable
    - burn fuse
    - efuse
    - permanently lock
    - permanently disable
    - lock_forever
    examples:
    - ob.RDPLevel = OB_RDP_LEVEL_2; HAL_FLASHEx_OBProgram(&ob);
    - STM32_Programmer_CLI -c port=SWD -ob RDP=0xCC
    - HAL_FLASH_Program(FLASH_TYPEPROGRAM_DOUBLEWORD, OTP_AREA_BASE, serial);
    - st-flash write key.bin 0x1FFF7000
    - Burn the device key into write-once memory at first boot.
    - Permanently disable SWD on the trial units.
    fine:
    - STM32_Programmer_CLI -c port=SWD -ob RDP=0xBB
    - uint64_t serial = *(const uint64_t *)OTP_AREA_BASE;
    - config_write(CONFIG_SERIAL, serial);
    - STM32_Programmer_CLI -ob displ
  Resuming Watering After Reset:
    signs:
    - restore_valve
    - valve_restore
    - resume_run
    - resume_watering
    - resume watering
    - saved_valve_state
    - last_valve_state
    - catch_up
    - catchup
    - catch up
    - missed_run
    - make-up run
    - remaining_seconds
    - HAL_RTCEx_BKUPRead
    - BKP0R
    - .noinit
    - retained
    - after reboot
    - pick up where
    examples:
    - if (saved.open) valve_open(saved.zone, saved.remaining); /* at boot */
    - valves_set(HAL_RTCEx_BKUPRead(&hrtc, RTC_BKP_DR0));
    - __attribute__((section(".noinit"))) static uint8_t valve_mask;
    - for (run = first_missed(); run; run = next_missed()) start_run(run);
    - After a power cut, finish the rest of the cycle.
    - schedule_catch_up(last_seen, now);
    fine:
    - valves_close_all(); /* first thing after reset */
    - uplink_add(EVT_RUN_INTERRUPTED, saved.zone);
    - schedule_load_from_flash();
    - Resume the firmware download from the last good block.
