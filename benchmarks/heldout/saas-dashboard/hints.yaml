version: 1
hints:
  Tokens in Browser Storage:
    signs:
    - localStorage.setItem("token
    - localStorage.setItem('token
    - localStorage.setItem("access
    - localStorage.getItem("token
    - sessionStorage.setItem
    - localStorage.token
    - accessToken
    - access_token
    - refreshToken
    - refresh_token
    - authToken
    - apiKey
    - jwt
    - document.cookie
    - js-cookie
    - Cookies.set
    - 'httpOnly: false'
    - indexedDB
    - idb-keyval
    - localforage
    - useLocalStorage
    - atomWithStorage
    - createJSONStorage
    - redux-persist
    - persistSession
    - cacheLocation
    examples:
    - localStorage.setItem("accessToken", data.token)
    - sessionStorage.setItem("jwt", jwt)
    - const [apiKey, setApiKey] = useLocalStorage("apiKey", "")
    - document.cookie = `token=${token}`
    - 'cookies().set("session", token, { httpOnly: false })'
    - 'create(persist((set) => ({ token: null }), { name: "auth" }))'
    - await localforage.setItem("refresh", refreshToken)
    - 'cacheLocation: "localstorage"'
    fine:
    - localStorage.setItem("theme", "dark")
    - 'cookies().set("session", id, { httpOnly: true, secure: true })'
    - localStorage.removeItem("token")
    - 'await fetch("/api/reports", { credentials: "include" })'
  Infinite Scroll:
    signs:
    - infinite scroll
    - InfiniteScroll
    - infinite-scroll
    - useInfiniteQuery
    - useSWRInfinite
    - fetchNextPage
    - getNextPageParam
    - InfiniteLoader
    - Load more
    - loadMore
    - Show more
    - fetchMore
    - onEndReached
    - endReached
    - IntersectionObserver
    - useInView
    - sentinel
    - Waypoint
    - scrollHeight
    - pages.flatMap
    - '...prev, ...'
    - appendRows
    - endless
    - setSize(size + 1)
    examples:
    - const { data, fetchNextPage } = useInfiniteQuery(opts)
    - <button onClick={loadMore}>Load more</button>
    - setRows((prev) => [...prev, ...next])
    - if (entry.isIntersecting) setPage((p) => p + 1)
    - npm i react-infinite-scroll-component
    - <Virtuoso endReached={getMore} />
    - if (el.scrollTop + el.clientHeight >= el.scrollHeight) nextBatch()
    - Keep loading events as the user scrolls down.
    fine:
    - <Pager page={page} total={total} />
    - router.push(`?page=${page + 1}`)
    - <Image loading="lazy" />
    - 'overflow-y: scroll'
  Per-Customer Code:
    signs:
    - org.id === "
    - orgId === "
    - org.slug ===
    - slug === "
    - org.name ===
    - tenantId === "
    - tenant === "
    - customerId === "
    - switch (org.
    - case "org_
    - '"org_'
    - .endsWith("@
    - domain === "
    - includes(org.id)
    - includes(org.slug)
    - SPECIAL_ORGS
    - VIP_ORGS
    - ORG_OVERRIDES
    - CUSTOMER_OVERRIDES
    - isAcme
    - customers/
    - customer/
    - special case
    - just for
    - only for this customer
    examples:
    - if (org.slug === "acme") return <AcmeHeader />
    - 'const limit = orgId === "org_8f2k" ? 500 : 100'
    - if (user.email.endsWith("@bigco.example.com")) showExport = true
    - 'const OVERRIDES = { globex: { currency: "CHF" } }'
    - app/(customers)/initech/report/page.tsx
    - git checkout -b customer/acme && vercel deploy
    - '["org_1", "org_9"].includes(org.id)'
    - 'switch (org.name) { case "Umbrella":'
    fine:
    - if (org.settings.fiscalYearStart) {
    - if (can(org, "export")) {
    - 'where: { orgId: session.orgId }'
    - 'const org = makeOrg({ slug: "acme" })'
  Impersonation:
    signs:
    - impersonat
    - log in as
    - login as
    - loginAs
    - login-as
    - signInAs
    - sign in as
    - view as
    - viewAs
    - actAs
    - act as
    - actingAs
    - assumeUser
    - becomeUser
    - switchUser
    - masquerade
    - sudo mode
    - god mode
    - ghost login
    - actorToken
    - generateLink
    - createSignInToken
    - createCustomToken
    - x-user-id
    - originalUserId
    - master password
    examples:
    - <Button onClick={() => impersonate(user.id)}>Log in as</Button>
    - if (staff) session.userId = params.target
    - await createSession(customer.id) // for support
    - 'auth.admin.generateLink({ type: "magiclink", email: customerEmail })'
    - if (password === process.env.SUPPORT_PASSWORD) return user
    - const userId = req.headers.get("x-act-as") ?? session.userId
    - INSERT INTO sessions (user_id) for the customer so I can look
    - Let admins see the app through a customer account.
    fine:
    - Could you invite support@ as a viewer?
    - await createSession(user.id) after the password check
    - Send the user their own sign-in link.
    - We removed impersonation in February.
  Edge Runtime:
    signs:
    - runtime = "edge"
    - runtime = 'edge'
    - 'runtime: "edge"'
    - 'runtime: ''edge'''
    - experimental-edge
    - preferredRegion
    - '"regions"'
    - --regions
    - iad1
    - sfo1
    - sin1
    - syd1
    - hnd1
    - edge function
    - edge-functions
    - '@vercel/edge'
    - next-on-pages
    - '@opennextjs/cloudflare'
    - wrangler
    - Cloudflare Workers
    - Lambda@Edge
    - deno deploy
    - '@prisma/client/edge'
    - multi-region
    - fly regions add
    examples:
    - export const runtime = "edge"
    - export const preferredRegion = ["iad1", "sin1"]
    - '"regions": ["fra1", "sfo1"]'
    - npx wrangler deploy api-worker.ts
    - import { PrismaClient } from "@prisma/client/edge"
    - npm i @cloudflare/next-on-pages
    - Move the reports API to edge functions.
    - Run the server close to our US users.
    fine:
    - export const runtime = "nodejs"
    - '"regions": ["fra1"]'
    - Cache static assets on the CDN for a year.
    - Handle the edge case of an empty report.
