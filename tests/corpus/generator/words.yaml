# Model-written. Each corpus takes every second item of a list under `private`, so that the two share none.
public:
  role: api, web, worker, db, redis, kafka, cache, proxy, gateway, app, node, backend, frontend, cron, mysql, bastion
  env: prod, prod, staging, dev, qa, test
  tld: com, com, io, net, fr, de, co.uk, se, nl, eu, cloud, dev, com.au, ai, ch, it, es, org, tech, com.br
  zone: internal, internal, corp, lan, local, intra, home.arpa
  mailbox: gmail.com, outlook.com, yahoo.co.uk, proton.me, gmx.de, orange.fr, icloud.com
  region: eu-west-1, eu-west-3, us-east-1, us-west-2, eu-central-1, ap-southeast-2
  trade: Logistics, Health, Systems, Energy, Capital, Foods, Insurance, Robotics, Media, Partners, Bank, Labs
  legal: Ltd, GmbH, Inc., AB, SAS, B.V., LLC, plc, S.p.A., Pty Ltd
  head: Vel, Nor, Quan, Tal, Bri, Kes, Zen, Orv, Lum, Dax, Fen, Mor, Ast, Cal, Hel, Pry, Sol, Ter, Wex, Ard, Blue, Stone,
    Bright, North, Iron, Clear, Oak, Silver
  tail: tora, ovia, wick, entis, aro, ixa, mark, field, dyne, ely, onix, haven, ant, ura, gate, ford, ica, brook, eon, wave
private:
  subject: billing, payments, checkout, invoicing, claims, payroll, loyalty, pricing, fraud, lending, shipments, bookings,
    catalogue, underwriting, onboarding, settlement, treasury, dispatch, rewards, tariffs, quotes, refunds, pensions,
    mortgages, fulfilment, couriers, wallets, tenancy, freight, clinics, subscriptions, ticketing, procurement, rostering,
    kyc, basket, storefront, marketplace, reconciliation, remittance, donations, admissions, vouchers, auctions
  codename: helios, kestrel, osprey, gandalf, frodo, tycho, callisto, juniper, marlin, bifrost, valhalla, nimbus, zephyr,
    pegasus, orion, vesuvius, tundra, basalt, cobalt, saffron, mistral, sirocco, narwhal, pangolin, quokka, wombat,
    arrakis, endor, tatooine, gondor, rohan, hyperion, cassini, kepler, lovelace, obelix, asterix, totoro, mjolnir,
    sleipnir, fenrir, anubis, osiris, heron, badger, lynx, otter, walnut, magnolia, larch, sequoia, tamarind, borealis,
    andromeda, perseus, daedalus, icarus, nautilus, kraken, gryphon
  site: par, fra, ams, lon, nyc, sfo, syd, sto, osl, mad, mil, dub, sgp, tyo, chi, zrh, waw, hel, muc, lis, yyz, gru, bom, ber
  word: winter, summer, dragon, coffee, purple, monkey, rocket, garden, tiger, silver, banana, thunder, pickle, castle,
    guitar, meadow, falcon, cookie, harbour, velvet, lantern, pepper, marble, violet, anchor, biscuit, canyon, dolphin,
    ember, forest, ginger, hammer, island, jungle, kettle, lemon, mango, noodle, orchid, pirate
  street: Maple, Cedar, Victoria, Albert, Church, Station, Mill, Orchard, Willow, Highfield, Kingsley, Lakeview, Sycamore,
    Chestnut, Franklin, Jefferson, Hawthorn, Grosvenor, Windmill, Ashgrove, Belmont, Fairview, Priory, Elmwood
  city: Lyon, Nantes, Grenoble, Annecy, Rennes, Limoges, Toulouse, Besançon, Hamburg, Leipzig, Augsburg, Münster, Kassel,
    Regensburg, Stuttgart, Erfurt, Leeds, Bristol, Swindon, Norwich, Aberdeen, Cardiff, Stockport, Harrogate, Reading,
    Bath, Cork, Galway, Turin, Bologna, Bergamo, Perugia, Naples, Trieste, Valencia, Bilbao, Zaragoza, Girona, Porto,
    Coimbra, Utrecht, Eindhoven, Groningen, Zwolle, Ghent, Antwerp, Basel, Lausanne, Graz, Linz, Kraków, Gdańsk, Wrocław,
    Lublin, Brno, Ostrava, Gothenburg, Malmö, Uppsala, Umeå, Bergen, Trondheim, Aarhus, Odense, Tampere, Oulu, Tallinn,
    Riga, Vilnius, Kaunas, Cluj-Napoca, Timișoara, Sofia, Plovdiv, Thessaloniki, Izmir, Zagreb, Ljubljana, Denver, Austin,
    Portland, Tucson, Omaha, Boise, Raleigh, Milwaukee, Ann Arbor, Salt Lake City, San Antonio, Baton Rouge, Sacramento,
    Spokane, Des Moines, Cedar Rapids, Calgary, Halifax, Winnipeg, Saskatoon, Guadalajara, Monterrey, Medellín, Quito,
    Curitiba, Belo Horizonte, Recife, Porto Alegre, Rosario, Montevideo, Lagos, Accra, Nairobi, Mombasa, Durban,
    Cape Town, Casablanca, Tunis, Kigali, Dakar, Pune, Hyderabad, Coimbatore, Jaipur, Lahore, Dhaka, Osaka, Fukuoka,
    Busan, Chengdu, Shenzhen, Taichung, Da Nang, Cebu, Bandung, Penang, Brisbane, Adelaide, Geelong, Hobart, Auckland,
    Dunedin, Haifa, Amman, Doha, Sharjah, Paris, London, Berlin, Madrid, Chicago, Toronto, Mumbai, Tokyo, Kettering,
    Vierzon, Bad Homburg, Sandnes, Pontevedra, Kalamazoo, Wagga Wagga, Hoofddorp
  country: France, Germany, Spain, Italy, Portugal, Belgium, Austria, Switzerland, Poland, Sweden, Norway, Denmark, Finland,
    Estonia, Latvia, Lithuania, Ireland, Iceland, Greece, Romania, Bulgaria, Hungary, Slovakia, Slovenia, Croatia, Serbia,
    Ukraine, Turkey, Georgia, Armenia, Morocco, Tunisia, Egypt, Nigeria, Ghana, Kenya, Tanzania, Uganda, Rwanda, Senegal,
    South Africa, New Zealand, Australia, Japan, South Korea, China, Taiwan, Vietnam, Thailand, Malaysia, Indonesia, India,
    Pakistan, Bangladesh, Sri Lanka, Nepal, Saudi Arabia, Qatar, Jordan, Israel, Canada, Mexico, Brazil, Argentina, Chile,
    Peru, Colombia, Ecuador, Uruguay, Paraguay, Costa Rica, Panama, Jamaica, Cyprus, Malta, Luxembourg, Czechia, Moldova,
    Kazakhstan, Uzbekistan, Mongolia, Cambodia, Ethiopia, Zambia, Namibia, Botswana, Bolivia, Guatemala, Oman, Kuwait
  place: Bavaria, Saxony, Brittany, Normandy, Provence, Alsace, Tuscany, Lombardy, Sicily, Sardinia, Catalonia, Andalusia,
    Galicia, Flanders, Wallonia, Friesland, Jutland, Lapland, Silesia, Transylvania, Yorkshire, Cornwall, Devon, Cumbria,
    Kent, Norfolk, Shropshire, Fife, Ontario, Alberta, Nova Scotia, British Columbia, Ohio, Oregon, Vermont, Nebraska,
    New Mexico, North Carolina, Queensland, Tasmania, Kerala, Gujarat, Tamil Nadu, Karnataka, Hokkaido, Okinawa, Sichuan,
    Guangdong, Patagonia, Minas Gerais, Shoreditch, Canary Wharf, Kreuzberg, Montmartre, Brooklyn, Queens, Södermalm,
    Trastevere, Shibuya, Whitefield, La Défense, Camden, Lake Geneva, Lake Tahoe, Lake Como, Loch Lomond, Mount Rainier,
    Mont Blanc, Silicon Valley, Napa Valley, Orange County, Cook County, Long Island, Cape Cod, Heathrow, Gatwick,
    Schiphol, Paddington, Dartmoor, Snowdonia, Mallorca, Crete, Corsica, Gotland, Zanzibar, Bali, Thuringia, Umbria,
    Tyrol, Algarve, Gauteng, Otago, Yucatán, Anatolia, Hampshire, Lanarkshire, Manitoba, Wyoming, Puglia, Asturias
