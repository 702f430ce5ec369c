version: 1
hints:
  Background Location:
    signs:
    - requestAlwaysAuthorization
    - ACCESS_BACKGROUND_LOCATION
    - NSLocationAlways
    - authorizedAlways
    - geofence
    - GeofencingClient
    - CLCircularRegion
    - CLMonitor
    - startMonitoring(for
    - startMonitoringSignificantLocationChanges
    - significant location
    - region monitoring
    - didEnterRegion
    - addProximityAlert
    - GEOFENCE_TRANSITION
    - allow all the time
    - PASSIVE_PROVIDER
    - background location
    - BackgroundGeolocation
    - 'authorization: .always'
    examples:
    - manager.requestAlwaysAuthorization()
    - <uses-permission android:name="android.permission.ACCESS_BACKGROUND_LOCATION" />
    - geofencingClient.addGeofences(request, pendingIntent)
    - 'manager.startMonitoring(for: CLCircularRegion(center: trailhead, radius: 200, identifier: id))'
    - locationManager.startMonitoringSignificantLocationChanges()
    - Notify people when they drive near a saved trail, even with the app closed.
    - PeriodicWorkRequestBuilder<LocationPollWorker>(15, TimeUnit.MINUTES)
    fine:
    - manager.requestWhenInUseAuthorization()
    - android:foregroundServiceType="location"
    - ContextCompat.startForegroundService(context, Intent(context, HikeService::class.java))
    - Centre the map on the current position when the button is tapped.
  Web Views:
    signs:
    - WKWebView
    - WebView
    - UIWebView
    - import WebKit
    - android.webkit
    - androidx.webkit
    - loadUrl(
    - loadHTMLString
    - loadDataWithBaseURL
    - evaluateJavaScript
    - addJavascriptInterface
    - WKScriptMessageHandler
    - capacitor
    - cordova
    - ionic
    - accompanist-webview
    - hybrid app
    - TrustedWebActivity
    - javaScriptEnabled
    examples:
    - 'let web = WKWebView(frame: .zero)'
    - AndroidView(factory = { WebView(it).apply { loadUrl(url) } })
    - npm install @capacitor/core @capacitor/ios
    - 'view.loadHTMLString(trailHtml, baseURL: nil)'
    - Embed the website's planner page inside the Plan tab.
    - cordova platform add android
    - settings.javaScriptEnabled = true
    fine:
    - CustomTabsIntent.Builder().build().launchUrl(context, parkUrl)
    - openURL(trail.parkWebsite)
    - 'struct TrailDetail: View { var body: some View { List(sections) { Text($0.title) } } }'
    - val trail = dao.trail(id)
  Sign-In Wall:
    signs:
    - requireLogin
    - requiresAuth
    - require_login
    - login required
    - sign-in required
    - must sign in
    - sign in to continue
    - log in to continue
    - create an account to
    - AuthGate
    - LoginGate
    - forceLogin
    - mandatory sign
    - startDestination = "login"
    - allowGuest = false
    - guest mode
    - canSkip = false
    - interactiveDismissDisabled
    - guard isSignedIn
    - if (!isLoggedIn)
    - currentUser == null
    - signup wall
    examples:
    - if session.isSignedIn { MainTabs() } else { LoginView() }
    - NavHost(nav, startDestination = if (user == null) "login" else "map")
    - guard auth.currentUser != nil else { return showSignIn() } // before map download
    - Create a free account to start recording.
    - SignUpView().interactiveDismissDisabled()
    - router.get("/maps/:region", requireAuth, download)
    - Run an A/B test that hides Skip on the sign-up page.
    fine:
    - guard let user = auth.currentUser else { return } // sync
    - Sign in to post a trail report.
    - BackUpCard(onDismiss = { prefs.hideBackupCard() })
    - Button("Not now") { dismiss() }
  Capping Text Size:
    signs:
    - .dynamicTypeSize(
    - fontScale
    - maximumContentSizeCategory
    - sizeCategory
    - adjustsFontForContentSizeCategory = false
    - '.system(size:'
    - systemFont(ofSize
    - 'fixedSize:'
    - maximumPointSize
    - COMPLEX_UNIT_DIP
    - COMPLEX_UNIT_PX
    - .dp.toSp()
    - nonScaledSp
    - LocalDensity provides
    - scaledDensity
    - applyOverrideConfiguration
    - cap text size
    - disable font scaling
    examples:
    - .dynamicTypeSize(...DynamicTypeSize.xLarge)
    - config.fontScale = 1.0f
    - CompositionLocalProvider(LocalDensity provides Density(density, 1f))
    - 'Text(name).font(.system(size: 14))'
    - android:textSize="14dp"
    - label.adjustsFontForContentSizeCategory = false
    - Stop the stats row growing at accessibility sizes by pinning the font.
    fine:
    - Text(name).font(.headline).lineLimit(nil)
    - ViewThatFits { HStack { stats }; VStack { stats } }
    - Text(name, fontSize = 16.sp)
    - mapLabelPaint.textSize = 28f
  Full Rollouts:
    signs:
    - 'rollout: "1'
    - --rollout 1
    - userFraction = 1
    - userFraction.set(1
    - 'phased_release: false'
    - --phased_release false
    - ReleaseStatus.COMPLETED
    - 'release_status: "completed"'
    - 100% rollout
    - 100% of users
    - full rollout
    - release to all users
    - release to everyone
    - skip phased
    - disable phased
    - appStoreVersionPhasedReleases
    - --track production
    - 'track: "production"'
    - track_promote_to
    - promoteArtifact
    examples:
    - fastlane supply --track production --rollout 1.0
    - 'upload_to_app_store(phased_release: false, automatic_release: true)'
    - play { track.set("production"); releaseStatus.set(ReleaseStatus.COMPLETED) }
    - It's only a hotfix, so push it to everyone now.
    - 'upload_to_play_store(track: "production")'
    - Press Release to All Users in App Store Connect on day two.
    - ./gradlew promoteArtifact --promote-track production --release-status completed
    fine:
    - fastlane supply --track production --rollout 0.05
    - 'upload_to_app_store(phased_release: true)'
    - 'upload_to_testflight(distribute_external: true)'
    - fastlane supply --track internal
